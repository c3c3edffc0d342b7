package identity

import (
	"math/rand/v2"
	"testing"
)

type claim = Claim[string]

func TestWhoOwnsAnID(t *testing.T) {
	live, draft := claim{Product: "live", Basis: Listed, Live: true}, claim{Product: "draft", Basis: Listed}
	for what, c := range map[string]struct {
		claims []claim
		want   string
	}{
		"no claim":                 {nil, ""},
		"a draft alone":            {[]claim{draft}, "draft"},
		"a draft copy":             {[]claim{draft, live}, "live"},
		"two live products":        {[]claim{live, {Product: "other", Basis: Listed, Live: true}}, ""},
		"two variants of one":      {[]claim{live, live}, "live"},
		"a SKU that is a handle":   {[]claim{live, {Product: "tea", Basis: Own}}, "tea"},
		"an archived one's sales":  {[]claim{live, {Product: "old", Basis: Listed, HasHistory: true}}, "old"},
		"a title against a SKU":    {[]claim{draft, {Product: "stool", Basis: ByTitle, Live: true}}, "draft"},
		"a handle that has passed": {[]claim{{Product: "a", Basis: Own, Recency: 2}, {Product: "b", Basis: Own, Recency: 1}}, "a"},
	} {
		if got, _ := Owner(c.claims...); got != c.want {
			t.Errorf("%s: got %q, want %q", what, got, c.want)
		}
	}
}

// The model gives each claim a number, and looks at the products that have the highest.
func TestTheOwnerIsTheOnlyProductWithTheStrongestClaim(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 5000 {
		var claims []claim
		byStrength := map[int]map[string]bool{}
		highest := 0
		for range 1 + random.IntN(5) {
			basis, history, live, recency := 1+random.IntN(4), random.IntN(2), random.IntN(2), random.IntN(2)
			c := claim{string("abc"[random.IntN(3)]), Basis(basis), history == 1, live == 1, recency}
			claims = append(claims, c)
			strength := 1000*basis + 100*history + 10*live + recency
			if byStrength[strength] == nil {
				byStrength[strength] = map[string]bool{}
			}
			byStrength[strength][c.Product] = true
			highest = max(highest, strength)
		}
		owner, decided := Owner(claims...)
		if decided != (len(byStrength[highest]) == 1) || decided && !byStrength[highest][owner] {
			t.Fatalf("%+v gave %q, %t", claims, owner, decided)
		}
	}
}

func TestALineGoesByTheLongestTitleThatIsKnown(t *testing.T) {
	titled := Titled{"Stool": "stool", "Stool - Cover": "cover"}
	for name, want := range map[string]string{"Stool": "stool", "Stool - Oak / Low": "stool", "Stool - Cover - Red": "cover", "Stool top": "", " - Stool": ""} {
		if got, _ := Owner(titled.Claims(name)...); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}
