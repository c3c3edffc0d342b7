// Command bench runs shelfrank's workloads, each beside its baseline on the same PostgreSQL, and
// fails if the two give different answers. docs/performance.md describes them.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"syscall"
)

type workload struct {
	name, about string
	run         func(context.Context, *lab) error
}

var workloads = []workload{
	{"first-build", "a first build of 100,000 products × 30 days", firstBuild},
	{"refresh", "a refresh after each of 100,000 products sold once more", refresh},
	{"first-release", "a refresh and a rebuild of imported rows with no order IDs, beside v0.1.0", besideFirstRelease},
	{"minute", "a refresh of the realistic shop after a minute's events", minute},
	{"segments", "brand and category lists, among 5,000 brands and 1,000 categories", segments},
	{"real-segments", "brand and category lists of the realistic shop", realisticSegments},
	{"boost", "moving a product of the realistic shop into a boosted category", boost},
	{"idle", "an idle installation, and 1,000 idle shops beside 10", idle},
	{"trends", "a trending list and markets' lists, among 100,000 products", trends},
	{"backtest", "a year's weekly backtest of Online Retail", backtest},
	{"popular", "a popular page", popular},
	{"popular-shelf", "a popular shelf, beside a popular page", popularShelf},
	{"shelves", "first reads of filtered shelves and of badges", firstShelves},
	{"together", "what is bought with a best seller and with a cart, in the realistic shop", boughtTogether},
	{"together-1m", "the same in a year of 1,000,000 orders, beside 100,000", togetherAtScale},
	{"sort", "the order of a category of 5,000 products, in the realistic shop", sortCategories},
	{"uncached", "pages that no cache holds", uncached},
	{"board", "today's list under a stream of events, with and without Redis", board},
	{"neighbours", "a small shop beside a large one that floods the server, and then imports", neighbours},
	{"ingest", "eventsRecord over HTTP", ingest},
	{"orders", "ordersSync over HTTP, beside eventsRecord", syncOrders},
	{"source", "connecting a WooCommerce store, and polling it while it is idle", pullStore},
	{"import", "importing and publishing Online Retail", importRetail},
	{"import-tenfold", "the same with one file of ten times the rows", importTenfold},
	{"small-machine", "the memory of a whole installation sized for 1 GB, through Online Retail's import and a day's traffic", smallMachine},
	{"history", "a refresh behind two years of metrics, and dropping old days", history},
	{"refresh-1m", "the refresh with 1,000,000 products", refreshMillion},
	{"busy", "a large run on two workers, and reads while it and ingestion go on", busy},
}

func main() {
	log.SetFlags(0)
	if body := os.Getenv(bareBodyVariable); body != "" {
		log.Fatal(serveBare(body))
	}
	var o options
	flag.StringVar(&o.binary, "binary", "bin/shelfrank", "the program to measure")
	flag.StringVar(&o.released, "released", "bin/shelfrank-v0.1.0", "the first release's program, for the workload first-release")
	flag.StringVar(&o.keep, "keep", "", "a folder to keep the generated shops in, for later runs within the hour; boost, uncached, ingest and history can use them only once")
	flag.StringVar(&o.retail, "retail", "../shared/data/online-retail", "the folder of Online Retail's CSV files")
	flag.Uint64Var(&o.seed, "seed", 1, "the seed of all generated data")
	flag.IntVar(&o.rounds, "rounds", 5, "how many measurements a median is taken of")
	flag.IntVar(&o.storeOrders, "store-orders", 100_000, "how many orders the source workload's store has")
	flag.IntVar(&o.realisticDays, "realistic-days", 730, "how many days of history the realistic shop has")
	flag.StringVar(&o.profiles, "profiles", "", "a folder to save CPU profiles of the server in; this slows it")
	flag.Usage = usage
	flag.Parse()
	chosen, err := choose(flag.Args())
	if err == nil {
		err = run(o, chosen)
	}
	if err != nil {
		log.Fatal("bench: ", err)
	}
}

func usage() {
	log.Print("usage: bench [flags] [workload...]\n\n")
	for _, w := range workloads {
		log.Printf("  %-14s %s", w.name, w.about)
	}
	log.Println()
	flag.PrintDefaults()
}

func choose(names []string) ([]workload, error) {
	for _, name := range names {
		if !slices.ContainsFunc(workloads, func(w workload) bool { return w.name == name }) {
			return nil, fmt.Errorf("there is no workload %q; -help lists them", name)
		}
	}
	return slices.DeleteFunc(slices.Clone(workloads), func(w workload) bool {
		return len(names) > 0 && !slices.Contains(names, w.name)
	}), nil
}

func run(o options, chosen []workload) (err error) {
	if o.rounds < 1 || o.storeOrders < 100 || o.realisticDays < 31 {
		return errors.New("-rounds must be 1 or more, -store-orders 100 or more, and -realistic-days 31 or more")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	l, err := openLab(ctx, o)
	defer func() { err = errors.Join(err, l.close()) }()
	if err != nil {
		return err
	}
	fmt.Printf("%s/%s, %d cores, %s, PostgreSQL %s; seed %d; medians of %d\n",
		runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), l.version, o.seed, o.rounds)
	for _, w := range chosen {
		fmt.Printf("\n%s: %s\n", w.name, w.about)
		if err := errors.Join(w.run(ctx, l), l.stopProcesses()); err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
	}
	return nil
}
