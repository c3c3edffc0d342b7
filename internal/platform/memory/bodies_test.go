package memory

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// slowPost is a request whose body the test sends a piece at a time.
type slowPost struct {
	http.ResponseWriter
	client *io.PipeWriter
	result chan error
}

func (p *slowPost) SetReadDeadline(time.Time) error {
	return p.client.CloseWithError(os.ErrDeadlineExceeded)
}

func startPost(b *Bodies, bytes int, use func([]byte) error) *slowPost {
	body, client := io.Pipe()
	p := &slowPost{httptest.NewRecorder(), client, make(chan error, 1)}
	go func() { p.result <- b.Read(p, httptest.NewRequest(http.MethodPost, "/", body), MB, use) }()
	go func() { _, _ = client.Write(make([]byte, bytes)) }()
	synctest.Wait()
	return p
}

func ignore([]byte) error { return nil }

func TestStalledBodiesMakeRoomForThoseThatCome(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const room = 4 * MB
		bodies := NewBodies(room)
		small := startPost(bodies, 100, ignore)
		time.Sleep(time.Millisecond)
		var stalled []*slowPost
		for range 20 {
			stalled = append(stalled, startPost(bodies, MB-1, ignore))
			time.Sleep(time.Second)
		}
		text := strings.Repeat("x", MB)
		err := bodies.Read(httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/", strings.NewReader(text)), MB, func(got []byte) error {
			if string(got) != text {
				t.Errorf("got %d bytes that are not those sent", len(got))
			}
			return nil
		})
		if err != nil {
			t.Errorf("a whole body gave %v", err)
		}

		// Only the two newest are left, and the small one, which has cost least although it is the oldest.
		for i, p := range append(stalled, small) {
			_ = p.client.Close()
			var want error
			if i < 18 {
				want = ErrCrowdedOut
			}
			if err := <-p.result; !errors.Is(err, want) {
				t.Errorf("post %d gave %v, want %v", i, err, want)
			}
		}
		if bodies.free != room || len(bodies.arriving) != 0 {
			t.Errorf("%d bytes are free and %d bodies arriving, with none left", bodies.free, len(bodies.arriving))
		}
	})
}

func TestAWholeBodyIsWaitedForAndNotDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		bodies := NewBodies(MB + MB/2)
		checked := make(chan error)
		first := startPost(bodies, MB, func([]byte) error { return <-checked })
		_ = first.client.Close()
		synctest.Wait()
		second := startPost(bodies, MB, ignore)
		if bodies.free < 0 {
			t.Errorf("the bodies hold %d bytes too many", -bodies.free)
		}
		checked <- nil
		synctest.Wait()
		_ = second.client.Close()
		if err := errors.Join(<-first.result, <-second.result); err != nil {
			t.Error(err)
		}
	})
}

func TestABodyPastItsLimitIsRefused(t *testing.T) {
	for name, body := range map[string]io.Reader{"announced": strings.NewReader("12345"), "not announced": io.MultiReader(strings.NewReader("12345"))} {
		err := NewBodies(MB).Read(httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/", body), 4, ignore)
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); !tooLarge {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
