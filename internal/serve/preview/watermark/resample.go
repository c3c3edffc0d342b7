package watermark

import (
	"encoding/binary"
	"math"

	"github.com/kovidgoyal/go-parallel"
	"golang.org/x/image/draw"
)

// A plane is a grid of bytes: one channel of an image, or several interleaved.
type plane struct {
	pix          []byte
	stride, w, h int
}

// resample scales one channel to w×h. The picture spans spanX×spanY of the
// plane's samples, which is a fraction where subsampled chroma ends in mid-sample.
func (p plane) resample(w, h int, spanX, spanY float64) plane {
	return p.resampleColumns(h, spanY).resampleColumns(w, spanX)
}

// weightBits is the precision of filter weights: they sum to 1<<weightBits.
const weightBits = 16

// resampleColumns scales each column to n samples with a Catmull-Rom filter
// and returns the result transposed, so that a second call does the rows.
func (p plane) resampleColumns(n int, span float64) plane {
	out := plane{pix: make([]byte, n*p.w), stride: n, w: n, h: p.w}
	err := parallel.Run_in_parallel_over_range(0, func(from, to int) { p.filterColumns(out, from, to, span) }, 0, n)
	if err != nil {
		panic(err) // a worker's panic, passed on to the goroutine that can recover
	}
	return out
}

// filterColumns computes output samples from to to-1 of every column.
//
// Neighbouring columns share their weights, which lets it filter eight at a
// time, two to each 64-bit multiplication. That is what makes it worth having
// beside the general resizers of the libraries.
func (p plane) filterColumns(out plane, from, to int, span float64) {
	const (
		lanes = 0x000000ff_000000ff
		// The filter has negative lobes. Starting each lane at 256 keeps it from borrowing from the next.
		bias = (256<<weightBits + 1<<(weightBits-1)) * 0x00000001_00000001
	)
	n := out.w
	var weights []uint64
	for i := from; i < to; i++ {
		var first int
		first, weights = filterTaps(weights[:0], i, span/float64(n), p.h)
		src, dst := p.pix[first*p.stride:], out.pix[i:]

		x := 0
		for ; x+8 <= p.w; x += 8 {
			var s0, s1, s2, s3 uint64 = bias, bias, bias, bias
			at := x
			for _, weight := range weights {
				v := binary.LittleEndian.Uint64(src[at : at+8 : at+8])
				s0 += (v & lanes) * weight
				s1 += (v >> 8 & lanes) * weight
				s2 += (v >> 16 & lanes) * weight
				s3 += (v >> 24 & lanes) * weight
				at += p.stride
			}
			d := dst[x*n:]
			d[0], d[n], d[2*n], d[3*n] = lane(s0), lane(s1), lane(s2), lane(s3)
			d[4*n], d[5*n], d[6*n], d[7*n] = lane(s0>>32), lane(s1>>32), lane(s2>>32), lane(s3>>32)
		}
		for ; x < p.w; x++ {
			var sum uint64 = bias
			for row, weight := range weights {
				sum += uint64(src[row*p.stride+x]) * weight
			}
			dst[x*n] = lane(sum)
		}
	}
}

// lane reads the biased sum in the low half of sums.
func lane(sums uint64) byte {
	return clampByte(int32(uint32(sums)>>weightBits) - 256)
}

func clampByte(v int32) byte {
	return byte(min(max(v, 0), 255))
}

// filterTaps appends the weights of output sample i, in two's complement, and
// returns the first source sample that they apply to. Scale is the number of
// source samples to each output sample.
func filterTaps(weights []uint64, i int, scale float64, samples int) (int, []uint64) {
	centre, stretch := (float64(i)+0.5)*scale-0.5, max(scale, 1)
	reach := draw.CatmullRom.Support * stretch
	first := max(int(math.Floor(centre-reach))+1, 0)
	last := min(int(math.Ceil(centre+reach))-1, samples-1)
	at := func(sample int) float64 { return draw.CatmullRom.At(math.Abs(float64(sample)-centre) / stretch) }

	var total float64
	for sample := first; sample <= last; sample++ {
		total += at(sample)
	}
	// Rounding the running sum makes the weights add up exactly, so a flat colour stays itself.
	var running float64
	var given int64
	for sample := first; sample <= last; sample++ {
		running += at(sample)
		next := int64(math.Round(running / total * (1 << weightBits)))
		weights = append(weights, uint64(next-given))
		given = next
	}
	return first, weights
}
