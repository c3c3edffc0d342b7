package backup

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestRowsAreCountedHoweverTheScriptIsCut(t *testing.T) {
	script := "SET x = 1;\nCOPY public.a (x) FROM stdin;\nCOPY public.b (x)\n\\\\.\n\n" + strings.Repeat("x", 2000) + "\n\\.\n\nCOPY \"S\".c (x) FROM stdin;\n\\.\n"
	for _, size := range []int{1, 2, 7, 600, len(script)} {
		counter := &rowCounter{rows: map[string]int64{}}
		for part := range slices.Chunk([]byte(script), size) {
			_, _ = counter.Write(part)
		}
		Equal(t, counter.rows, map[string]int64{"public.a": 4, `"S".c`: 0})
	}
}

func TestTheEndOfADumpWaitsForTheProof(t *testing.T) {
	var out bytes.Buffer
	held, whole := &heldBack{to: &out}, bytes.Repeat([]byte("0123456"), 400_000)
	for part := range slices.Chunk(whole, 30_000) {
		_, _ = held.Write(part)
	}
	Equal(t, out.Len(), len(whole)-1<<20)
	Must(t, held.release())
	Equal(t, bytes.Equal(out.Bytes(), whole), true)
}
