# Programs that scripts/install takes from conda-forge live in a folder of their own.
export PATH := $(PATH):$(shell scripts/install --path)

SQLC := go tool -modfile=tools/sqlc.mod sqlc
LINT := go tool -modfile=tools/golangci-lint.mod golangci-lint

RELEASE ?= $(shell scripts/dist --release)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64

.PHONY: build demo test test-race faults bench generate lint check-generated freeze dist check-install

build:
	CGO_ENABLED=0 go build -o bin/shelfrank ./cmd/shelfrank

demo: build
	@scripts/install postgres redis
	bin/shelfrank demo

MODULE := github.com/shelfrank/shelfrank

# Many tests wait for a server, so more of them run at once than two cores would suggest. Results are
# never taken from Go's cache, which does not see what a test's own child processes read.
TEST := go test -count 1 -vet=off -p 4 -parallel 3 -timeout 30m
# gqlgen's code is compiled again for each package that has tests of its private names, and optimising it is slow.
test test-race: export GOFLAGS += '-gcflags=$(MODULE)/graph/generated=-N -l -dwarf=false'
# The linker and the tests use less of the processor if they collect garbage less often.
test test-race: export GOGC = 400
test test-race: export GOMEMLIMIT = 2GiB

# Go starts packages in the order given, and these take the longest.
SLOWEST := ./internal/web/console ./internal/serve/ranking ./faults
# Under Linux's batch policy, a process that wakes does not interrupt another. That nearly halves the switches between them.
BATCH = $(shell chrt --batch 0 echo chrt --batch 0 2>/dev/null)
# Go's cache holds no test programs. With -o it links only those that have changed, which saves three seconds for each.
test:
	@scripts/install postgres redis seaweedfs pgbouncer pebble promtool php chromium firefox node
	$(BATCH) $(TEST) -ldflags='-s -w' -o bin/tests/ $(SLOWEST) ./...

# The packages whose tests start goroutines.
CONCURRENT = $(sort $(dir $(shell grep -rlE --include='*_test.go' --exclude-dir=node_modules 'go func|\.Go\b' .)))
# These packages only compute on memory of their own, and the race detector slows their loops tenfold.
PURE := image/... compress/... golang.org/x/image/... github.com/kovidgoyal/imaging/... \
	$(addprefix $(MODULE)/internal/,serve/preview/watermark derive/block derive/score testenv/naive)
test-race: export GOFLAGS += $(PURE:%=-gcflags=%=-race=false)
test-race: export GORACE = atexit_sleep_ms=0
# The long comparisons with a data set or a model make one request at a time.
test-race:
	@scripts/install postgres redis seaweedfs pebble node
	$(TEST) -race -skip 'OnlineRetail|Naive' $(CONCURRENT)

# SEED chooses the load and the order of the faults; the default is a new one each time.
DURATION ?= 5m
SEED ?= 0
faults:
	@scripts/install postgres redis
	go test ./faults -run TestFaults -v -count 1 -timeout 0 -seed $(SEED) -duration $(DURATION)

# WORKLOAD names some of the workloads; the default is all.
bench: build bin/shelfrank-v0.1.0
	@scripts/install postgres redis node duckdb
	go run ./bench $(WORKLOAD)

bin/shelfrank-v0.1.0:
	source=$$(mktemp -d) && git archive 31ddfd1 | tar -x -C $$source && \
	CGO_ENABLED=0 go build -C $$source -buildvcs=false -o $(abspath $@) ./cmd/shelfrank && rm -r $$source

generate:
	$(SQLC) generate
	go tool gqlgen generate

lint:
	go vet ./...
	$(LINT) run
	@scripts/install node php
	cd integrations/wordpress && phpcs
	cd internal/web/console && npm ci --no-audit --no-fund && npm run lint
	internal/web/console/node_modules/.bin/eslint --config internal/web/console/eslint.config.js bench graph integrations internal/web/widget

check-generated:
	@before=$$(cat $$(find graph db -name '*.go' | sort) | cksum); $(MAKE) -s generate || exit; \
	after=$$(cat $$(find graph db -name '*.go' | sort) | cksum); \
	[ "$$before" = "$$after" ] || { echo "generated code was out of date; it is regenerated now" >&2; exit 1; }

# Records the migrations, the GraphQL schema and a filled database of RELEASE, for later code to be held to.
freeze:
	@[ ! -e 'compat/testdata/$(RELEASE)' ] || { echo "a release's record never changes: raise release in cmd/shelfrank/version.go" >&2; exit 1; }
	@scripts/install postgres redis
	go test ./compat -run TestFreeze -count 1 -freeze $(RELEASE)

dist:
	scripts/dist dist $(PLATFORMS)

check-install:
	@scripts/install postgres redis pebble
	scripts/check-install
