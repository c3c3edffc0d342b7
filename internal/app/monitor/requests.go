package monitor

import (
	"encoding/binary"
	"encoding/hex"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"regexp"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/shelfrank/shelfrank/internal/platform/logging"
)

// RequestIDHeader carries a request's ID, in its response and from a proxy that has given it one.
const RequestIDHeader = "X-Request-Id"

// A request that takes slowRequest or longer is logged at info level, not debug.
const slowRequest = 5 * time.Second

// Requests gives each request an ID, and counts, times and logs it.
type Requests struct {
	log      *slog.Logger
	answered *prometheus.CounterVec
	seconds  *prometheus.HistogramVec
}

// NewRequests registers the metrics of requests.
func NewRequests(log *slog.Logger, metrics prometheus.Registerer) *Requests {
	return &Requests{
		log: log,
		answered: promauto.With(metrics).NewCounterVec(prometheus.CounterOpts{
			Name: "shelfrank_http_requests_total", Help: "Requests, by route and status code.",
		}, []string{"route", "code"}),
		seconds: promauto.With(metrics).NewHistogramVec(prometheus.HistogramOpts{
			Name: "shelfrank_http_request_duration_seconds", Help: "Time from a request's headers to the end of its response.",
			Buckets: []float64{.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 5, 10, 30},
		}, []string{"route"}),
	}
}

// Observe wraps a route's handler. Metrics are labelled with the route's fixed name and not the request's path, so a
// client cannot create new series.
func (o *Requests) Observe(route string, next http.Handler) http.Handler {
	seconds := o.seconds.WithLabelValues(route)
	succeeded := o.answered.WithLabelValues(route, "200")
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		start := time.Now()
		id := requestID(r)
		w.Header()[RequestIDHeader] = []string{id}
		ctx := logging.WithRequestID(r.Context(), id)
		recorder := &statusRecorder{w, http.StatusOK}
		next.ServeHTTP(recorder, r.WithContext(ctx))

		took := time.Since(start)
		status := recorder.status
		seconds.Observe(took.Seconds())
		if status == http.StatusOK {
			succeeded.Inc()
		} else {
			o.answered.WithLabelValues(route, strconv.Itoa(status)).Inc()
		}
		// Refusals stay at debug level, or any stranger could fill the log.
		level := slog.LevelDebug
		if status == http.StatusInternalServerError || took >= slowRequest {
			level = slog.LevelInfo
		}
		if o.log.Enabled(ctx, level) {
			// The query string is left out: it holds variables, such as a member's ID.
			o.log.Log(ctx, level, "request", "method", r.Method, "path", r.URL.Path, "status", status, "duration_ms", took.Milliseconds())
		}
	})
}

var usableID = regexp.MustCompile(`^[\w.=-]+$`)

func requestID(r *http.Request) string {
	if given := r.Header[RequestIDHeader]; len(given) == 1 && len(given[0]) <= 64 && usableID.MatchString(given[0]) {
		return given[0]
	}
	var id [8]byte
	binary.BigEndian.PutUint64(id[:], rand.Uint64())
	return hex.EncodeToString(id[:])
}

type statusRecorder struct {
	http.ResponseWriter
	status int
}

func (w *statusRecorder) WriteHeader(status int) {
	w.status = status
	w.ResponseWriter.WriteHeader(status)
}

// Unwrap lets handlers move their deadlines.
func (w *statusRecorder) Unwrap() http.ResponseWriter { return w.ResponseWriter }
