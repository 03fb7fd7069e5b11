# The binary needs this release's SIMD package. The library itself builds with the version in go.mod.
TOOLCHAIN := GOTOOLCHAIN=go1.27.3
WASM := $(TOOLCHAIN) GOEXPERIMENT=simd GOOS=js GOARCH=wasm

BIN := node_modules/.bin
MODULES := node_modules/.package-lock.json
BUILD := $(WASM) $(BIN)/tsx tools/build/main.ts

# Folders are listed too, so that deleting a file counts as a change.
GO_SOURCES := go.mod $(shell find ecs wasm ! -name '*_test.go')
TS_SOURCES := $(shell find js -path js/test -prune -o -print)
BUILDER := Makefile $(wildcard tools/build/*) $(MODULES)

.DELETE_ON_ERROR:
.PHONY: build generate clean

build: dist/index.js dist/plinth.wasm dist/wasm_exec.js dist/index.d.ts

dist/index.js: $(TS_SOURCES) $(GO_SOURCES) $(BUILDER)
	$(BUILD) wrapper

dist/plinth.wasm: $(GO_SOURCES) $(BUILDER)
	$(BUILD) binary $@

dist/wasm_exec.js: $(BUILDER)
	$(BUILD) glue $@

dist/index.d.ts: $(TS_SOURCES) $(wildcard tsconfig*.json) $(MODULES)
	$(BIN)/tsc -p tsconfig.build.json

# Without --ignore-scripts, npm would run `prepare`, which calls make.
$(MODULES): package-lock.json
	npm ci --ignore-scripts

generate:
	mkdir -p .cache
	go run ./tools/constants > .cache/constants.ts
	mv .cache/constants.ts js/constants.ts

clean:
	rm -rf dist .cache
