WASM := GOEXPERIMENT=simd GOOS=js GOARCH=wasm
WASM_PACKAGES := ./ecs/... ./internal/... ./wasm/...

LINTER_VERSION := v2.16.0
LINTER := .cache/bin/golangci-lint-$(LINTER_VERSION)/golangci-lint

BIN := node_modules/.bin
MODULES := node_modules/.package-lock.json
BUILD := $(WASM) node tools/build/main.ts
WITH_CHROME := CHROME="$$(tools/find-browser chromium)" && export CHROME &&

# Folders are listed too, so that deleting a file counts as a change.
GO_SOURCES := go.mod $(shell find ecs internal wasm ! -name '*_test.go')
TS_SOURCES := $(shell find js -path js/test -prune -o -print)
# The binary, the glue and the wrapper must all come from one release of Go.
GO_RELEASE := .cache/$(shell go env GOVERSION | cut -d' ' -f1)
BUILDER := Makefile $(wildcard tools/build/*) $(MODULES) $(GO_RELEASE)
RUNTIME := dist/index.js dist/plinth.wasm dist/wasm_exec.js

PORT ?= 8080
ROUNDS ?= 1
MINUTES ?= 10

.DELETE_ON_ERROR:
.PHONY: build site run test test-go test-wasm test-build test-js test-js-browsers test-pages test-package lint lint-go lint-js lint-package format bench bench-go survey survey-go soak stalls tiled-check generate clean

build: $(RUNTIME) dist/index.d.ts

dist/index.js: $(TS_SOURCES) $(GO_SOURCES) $(BUILDER)
	$(BUILD) wrapper

dist/plinth.wasm: $(GO_SOURCES) $(BUILDER)
	$(BUILD) binary $@

.cache/named.wasm: $(GO_SOURCES) $(BUILDER)
	$(BUILD) named-binary $@

dist/wasm_exec.js: $(BUILDER)
	$(BUILD) glue $@

dist/index.d.ts: $(TS_SOURCES) $(wildcard tsconfig*.json) package.json $(BUILDER)
	rm -rf .cache/declarations
	$(BIN)/tsc -p tsconfig.build.json
	$(BUILD) declarations .cache/declarations

site: $(RUNTIME)
	$(BUILD) site .cache/site

run: site
	@node tools/serve/main.ts .cache/site "$(PORT)"

test: test-go test-wasm test-build test-js test-js-browsers test-pages test-package

test-go:
	go test ./...
	go -C tools/bench-go test .

# Go passes the environment to a module through a buffer of 8 kB, so the runner gets PATH alone.
test-wasm:
	$(WASM) go test -exec "env -i 'PATH=$$PATH' '$$(go env GOROOT)/lib/wasm/go_js_wasm_exec'" $(WASM_PACKAGES)

test-build: $(MODULES)
	$(WASM) node --test --test-reporter=spec tools/*/*.test.ts

test-js: build
	node --expose-gc --test --test-reporter=spec js/test/*.test.js

# BROWSERS and FILES take lists with commas, such as BROWSERS=chromium FILES=model.
test-js-browsers: build
	node tools/browser-tests/main.ts --browsers="$(BROWSERS)" --files="$(FILES)"

# Go's test cache cannot see what the browser reads.
test-pages: build site
	$(WITH_CHROME) go -C tests test -count=1 .

test-package: build
	$(WITH_CHROME) go -C tests test -count=1 ./install

lint: lint-go lint-js lint-package

lint-go: $(LINTER)
	$(LINTER) run ./...
	$(WASM) $(LINTER) run $(WASM_PACKAGES)
	cd tests && ../$(LINTER) run ./...
	cd tools/bench-go && ../../$(LINTER) run ./...

lint-js: $(MODULES)
	$(BIN)/biome ci --error-on-warnings
	$(BIN)/tsc

# The binary and Go's glue are files to serve, and have no types.
lint-package: build
	$(BUILD) comments .cache/declarations
	npm pack --ignore-scripts --silent --pack-destination=.cache
	$(BIN)/publint --strict .cache/plinth-ecs-*.tgz
	$(BIN)/attw .cache/plinth-ecs-*.tgz --profile=esm-only --exclude-entrypoints plinth.wasm wasm_exec.js

format: $(LINTER) $(MODULES)
	$(LINTER) fmt
	$(BIN)/biome check --write

# CASES, SIZES and ENTRANTS take lists with commas. PROFILE=1 prints where each entrant spends its time.
# ROUNDS=5 times every entrant in five pages, for steadier figures.
bench: $(RUNTIME) $(if $(PROFILE),.cache/named.wasm)
	@$(WITH_CHROME) node tools/bench/main.ts --cases="$(CASES)" --sizes="$(SIZES)" --entrants="$(ENTRANTS)" \
		--rounds="$(ROUNDS)" $(if $(PROFILE),--profile --binary=.cache/named.wasm)

# OPERATIONS, SHAPES, SIZES and ENTRANTS take lists with commas. With none, it runs for over half an hour.
survey: $(RUNTIME) $(if $(PROFILE),.cache/named.wasm)
	@$(WITH_CHROME) node tools/survey/main.ts --operations="$(OPERATIONS)" --shapes="$(SHAPES)" --sizes="$(SIZES)" \
		--entrants="$(ENTRANTS)" $(if $(PROFILE),--profile --binary=.cache/named.wasm)

bench-go:
	@go -C tools/bench-go run . -cases="$(CASES)" -sizes="$(SIZES)"

survey-go:
	@go -C tools/bench-go run . -survey -cases="$(OPERATIONS)" -shapes="$(SHAPES)" -sizes="$(SIZES)"

# Fails unless memory levels off. LEAK=go or LEAK=js plants a leak, which must fail it.
soak: $(RUNTIME)
	@$(WITH_CHROME) node tools/soak/main.ts --minutes="$(MINUTES)" --leak="$(LEAK)"

# The soak's edits, with the slowest frames and calls in place of memory.
stalls: $(RUNTIME)
	@$(WITH_CHROME) node tools/soak/main.ts --minutes="$(MINUTES)" --stalls

# MAPS names a folder of maps. Tiled must be installed.
tiled-check: $(RUNTIME)
	@node tools/tiled-check/main.ts "$(MAPS)"

generate:
	mkdir -p .cache
	go run ./tools/constants > .cache/constants.ts
	mv .cache/constants.ts js/constants.ts

clean:
	rm -rf dist .cache

$(GO_RELEASE):
	mkdir -p .cache
	rm -f .cache/go1*
	touch $@

# Without --ignore-scripts, npm would run `prepare`, which calls make.
$(MODULES): package-lock.json
	npm ci --ignore-scripts

$(LINTER):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINTER_VERSION)
