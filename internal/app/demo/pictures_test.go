package demo_test

import (
	"testing"

	"github.com/shelfrank/shelfrank/internal/app/demo"
	"github.com/shelfrank/shelfrank/internal/app/demo/picture"
)

func TestEveryProductHasAPictureOfItsOwn(t *testing.T) {
	owners := map[string]string{}
	for _, p := range demo.Products() {
		file, err := picture.PNG(p.Name)
		if err != nil {
			t.Error(err)
		} else if other, taken := owners[string(file)]; taken {
			t.Errorf("%s looks like %s", p.Name, other)
		}
		owners[string(file)] = p.Name
	}
}
