package tracking

import (
	"slices"
	"strings"
)

// crawlerMarks are parts of the user agents by which crawlers and page testers declare themselves.
// Most give the address of a page about them, which no browser does.
var crawlerMarks = []string{
	"bot", "crawl", "spider", "slurp", "scrape", "http://", "https://", "archiver", "preview", "facebookexternalhit", "meta-external",
	"googleother", "google-", "-google", "lighthouse", "pingdom", "gtmetrix", "prerender", "headless", "phantomjs",
}

func isCrawler(userAgent string) bool {
	// Cubot makes phones.
	userAgent = strings.ReplaceAll(strings.ToLower(userAgent), "cubot", "")
	return slices.ContainsFunc(crawlerMarks, func(mark string) bool { return strings.Contains(userAgent, mark) })
}
