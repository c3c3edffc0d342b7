package picture

import (
	"bytes"
	"image/png"
	"testing"
)

func TestShapesLandWhereTheyArePlaced(t *testing.T) {
	const name = "Round Wall Clock"
	file, err := PNG(name)
	if err != nil {
		t.Fatal(err)
	}
	img, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	for at, p := range map[point]paint{{5, 5}: back, {50, 17}: body, {40, 60}: cream, {50, 48}: gold, {50, 85}: shadow} {
		if got, want := img.At(int(at.x*side/100), int(at.y*side/100)), drawings[name].mix(p); got != want {
			t.Errorf("at %v is %v, want %v", at, got, want)
		}
	}
}
