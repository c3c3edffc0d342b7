package watermark

import (
	"math"
	"sync"

	"github.com/kovidgoyal/imaging"
	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

// linearOne is full intensity in linear light. The steps are fine enough to
// tell apart sRGB's darkest values.
const linearOne = 1 << 14

// matrixTables is the quick way through a profile made of three curves and a
// matrix, as Display P3 and Adobe RGB are. In linear light such a profile is a
// sum over the channels, so a pixel takes three look-ups. It is indexed by
// channel, value and sRGB channel.
type matrixTables [3][256][3]int32

// xyzToLinearSRGB takes ICC's connection space, whose white is D50.
var xyzToLinearSRGB = [3][3]float64{
	{3.1338561, -1.6168667, -0.4906146},
	{-0.9787684, 1.9161415, 0.0334540},
	{0.0719453, -0.2289914, 1.4052427},
}

// newMatrixTables returns nil for any other kind of profile.
func newMatrixTables(profile *icc.Profile) *matrixTables {
	if profile.TagTable.Has(icc.AToB0TagSignature) || profile.TagTable.Has(icc.AToB1TagSignature) {
		return nil
	}
	toXYZ, err := profile.CreateTransformerToPCS(imaging.Relative, 3, true)
	if err != nil {
		return nil
	}
	blackX, blackY, blackZ := toXYZ.Transform(0, 0, 0)

	var tables matrixTables
	for channel := range tables {
		for value := range tables[channel] {
			var in [3]float64
			in[channel] = float64(value) / 255
			x, y, z := toXYZ.Transform(in[0], in[1], in[2])
			for out, row := range xyzToLinearSRGB {
				linear := row[0]*(x-blackX) + row[1]*(y-blackY) + row[2]*(z-blackZ)
				tables[channel][value][out] = int32(math.Round(linear * linearOne))
			}
		}
	}
	return &tables
}

func (t *matrixTables) convert(pix []byte) {
	curve := srgbCurve()
	for ; len(pix) >= 4; pix = pix[4:] {
		r, g, b := &t[0][pix[0]], &t[1][pix[1]], &t[2][pix[2]]
		pix[0] = curve[min(max(r[0]+g[0]+b[0], 0), linearOne)]
		pix[1] = curve[min(max(r[1]+g[1]+b[1], 0), linearOne)]
		pix[2] = curve[min(max(r[2]+g[2]+b[2], 0), linearOne)]
	}
}

// srgbCurve maps linear light to sRGB's bytes.
var srgbCurve = sync.OnceValue(func() *[linearOne + 1]byte {
	var curve [linearOne + 1]byte
	for i := range curve {
		linear := float64(i) / linearOne
		encoded := 12.92 * linear
		if linear > 0.0031308 {
			encoded = 1.055*math.Pow(linear, 1/2.4) - 0.055
		}
		curve[i] = byte(math.Round(255 * encoded))
	}
	return &curve
})
