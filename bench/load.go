package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// load sends requests in turn, over and over. It speaks just enough HTTP, since net/http's client
// would take more of the processors than the servers do, and make them look alike.
type load struct {
	address     string
	connections int
	requests    [][]byte
	sent        atomic.Int64
}

func newLoad(server *process, key string, connections int, bodies ...[]byte) *load {
	ld := &load{address: server.address, connections: connections}
	for _, body := range bodies {
		ld.requests = append(ld.requests, fmt.Appendf(nil,
			"POST /graphql HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s",
			server.address, key, len(body), body))
	}
	return ld
}

// runFor is run for a time.
func (ld *load) runFor(ctx context.Context, d time.Duration) (times, error) {
	end := time.Now().Add(d)
	return ld.run(ctx, func() bool { return time.Now().Before(end) })
}

// run keeps each connection busy while more holds, and returns the time of every request.
func (ld *load) run(ctx context.Context, more func() bool) (times, error) {
	latencies := make([]times, ld.connections)
	group, ctx := errgroup.WithContext(ctx)
	for i := range latencies {
		group.Go(func() error {
			conn, err := new(net.Dialer).DialContext(ctx, "tcp", ld.address)
			if err != nil {
				return err
			}
			defer conn.Close()
			reader, body := bufio.NewReaderSize(conn, 32<<10), []byte(nil)
			for err == nil && more() && ctx.Err() == nil {
				err = timed(&latencies[i], func() (err error) {
					_, err = conn.Write(ld.requests[ld.sent.Add(1)%int64(len(ld.requests))])
					if err == nil {
						body, err = readResponse(reader, body)
					}
					return err
				})
			}
			return err
		})
	}
	err := group.Wait()
	return slices.Concat(latencies...), err
}

// readResponse returns the body of a response that has a Content-Length and no GraphQL errors.
func readResponse(r *bufio.Reader, buffer []byte) ([]byte, error) {
	length := 0
	for {
		line, err := r.ReadSlice('\n')
		if err != nil {
			return nil, err
		}
		line = bytes.TrimSpace(line)
		if len(line) == 0 {
			break
		}
		if value, found := bytes.CutPrefix(line, []byte("Content-Length: ")); found {
			length, _ = strconv.Atoi(string(value))
		}
	}
	body := slices.Grow(buffer[:0], length)[:length]
	if _, err := io.ReadFull(r, body); err != nil {
		return nil, err
	}
	// Both kinds of server write errors before data.
	if !bytes.HasPrefix(body, []byte(`{"data":{`)) {
		return nil, fmt.Errorf("a request failed: %.300q", body)
	}
	return body, nil
}

// throughput is what rounds of one load gave.
type throughput struct {
	rates samples[float64]
	p99   times
}

const roundTime = 3 * time.Second

// compare warms the loads up, then has them take turns.
func (l *lab) compare(ctx context.Context, loads ...*load) ([]throughput, error) {
	results := make([]throughput, len(loads))
	for round := -1; round < l.rounds; round++ {
		for i, ld := range loads {
			start := time.Now()
			latencies, err := ld.runFor(ctx, roundTime)
			if err != nil {
				return nil, err
			}
			if r := &results[i]; round >= 0 {
				r.rates, r.p99 = append(r.rates, float64(len(latencies))/time.Since(start).Seconds()), append(r.p99, latencies.quantile(0.99))
			}
		}
	}
	return results, ctx.Err()
}

func (t throughput) report(what string, server *process) {
	reportRate(what, t.rates, "p99 "+short(t.p99.median()), server.memory())
}
