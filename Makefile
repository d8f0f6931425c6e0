# A front for CMake that also installs what each target lacks.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
WEBGPU := $(CURDIR)/.deps/webgpu
LAVAPIPE := $(CURDIR)/.deps/lavapipe
CUB := $(CURDIR)/.deps/cub
LINTERS := $(CURDIR)/.deps/linters
NAGA := $(CURDIR)/.deps/naga
NODE := $(CURDIR)/.deps/node
ONNX := $(CURDIR)/.deps/onnx
export PATH := $(NODE)/bin:$(NAGA)/bin:$(PATH)

# These count only when build/ is first configured.
export CMAKE_GENERATOR ?= Ninja
export CMAKE_BUILD_TYPE ?= RelWithDebInfo

# Names from the table in scripts/install-needs.
BUILD_NEEDS := cc c++ cmake ninja pkg-config vulkan glslang glslang-tools spirv-tools cjson csv cmocka
TEST_NEEDS := $(BUILD_NEEDS) git lavapipe validation
LINT_NEEDS := $(BUILD_NEEDS) clang-format clang-tidy
JS_NEEDS := cmake clang wasm wasm-opt

CONFIGURE = cmake -S . -B build --log-level=NOTICE -DCMAKE_PREFIX_PATH="$(WEBGPU)"
BUILD = cmake --build build -j $(JOBS)
# Makes a target if there is cargo, and otherwise says what is left out.
WITH_CARGO = if command -v cargo >/dev/null; then $(MAKE) --no-print-directory $1; \
    else scripts/leave-out "$2" "there is no cargo" "install Rust"; fi
CTEST = ctest -j $(JOBS) --output-on-failure --no-tests=error

.PHONY: all install demo test test-c test-all test-onnx sanitize fuzz bench bench-programs bench-docs
.PHONY: test-ports node js web test-js lint-js lint-python lint format clean
.PHONY: rust-cases test-rust test-rust-all lint-rust format-rust bench-rust
.NOTPARALLEL:

all:
	@scripts/install-needs $(BUILD_NEEDS)
	$(CONFIGURE)
	$(BUILD) --target prefixa-cli prefixa-shared

PREFIX ?= /usr/local

install: all
	cmake --install build --prefix "$(PREFIX)"

demo:
	@scripts/install-needs $(BUILD_NEEDS) lavapipe
	@$(MAKE) --no-print-directory all
	build/prefixa demo

test: test-c
	@if scripts/install-node "$(NODE)" && scripts/install-needs $(JS_NEEDS) chromium; then \
	    $(MAKE) --no-print-directory test-js; \
	else \
	    scripts/leave-out "the JavaScript tests" "their tools could not be installed" \
	        "fix the error above"; \
	fi
	@$(call WITH_CARGO,test-rust,the Rust tests)

test-c:
	@scripts/install-needs $(TEST_NEEDS)
	@scripts/install-webgpu "$(WEBGPU)"
	@scripts/install-lavapipe "$(LAVAPIPE)"
	$(CONFIGURE)
	$(BUILD)
	$(CTEST) --test-dir build --label-exclude long

test-onnx: all
	@scripts/install-needs lavapipe
	@scripts/install-onnx "$(ONNX)"
	XDG_CACHE_HOME="$(CURDIR)/build/cache" "$(ONNX)/bin/python" tests/onnx/node_cases.py build/prefixa

# `make test-ports PORTS=dawn` takes some of them.
PORTS ?= wgpu-29 dawn emscripten windows windows-vulkan clang-cl arm64 i386

test-ports: node_modules
	@scripts/install-needs $(TEST_NEEDS)
	for port in $(PORTS); do JOBS=$(JOBS) tests/ports/run $$port || exit; done

test-all: test test-onnx fuzz sanitize test-ports
	@scripts/install-needs radv spirv-cross
	@scripts/install-naga "$(NAGA)"
	$(CTEST) --test-dir build --label-regex long
	npm run test-all
	@$(call WITH_CARGO,test-rust-all,the long Rust tests)

SANITIZED = cmake -S . --log-level=NOTICE -DCMAKE_PREFIX_PATH="$(WEBGPU)" \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="-O1 -g1"

sanitize:
	@scripts/install-needs $(TEST_NEEDS)
	@scripts/install-webgpu "$(WEBGPU)"
	$(SANITIZED) -B build-asan -DPREFIXA_SANITIZE=address,undefined
	cmake --build build-asan -j $(JOBS)
	$(CTEST) --test-dir build-asan --label-exclude long
	$(SANITIZED) -B build-tsan -DPREFIXA_SANITIZE=thread
	cmake --build build-tsan -j $(JOBS) --target threaded
	$(CTEST) --test-dir build-tsan --tests-regex '^(threads|.*_adopt)$$'

FUZZ_SECONDS ?= 5
PARSERS := wgsl npy text

fuzz:
	@scripts/install-needs $(BUILD_NEEDS) clang fuzzer
	$(SANITIZED) -B build-fuzz -DPREFIXA_SANITIZE=fuzzer-no-link,address,undefined \
	    -DCMAKE_C_COMPILER=clang -DPREFIXA_VULKAN=OFF -DPREFIXA_WEBGPU=OFF
	cmake --build build-fuzz -j $(JOBS) --target $(addprefix fuzz_,$(PARSERS))
	for parser in $(PARSERS); do \
	    scripts/fuzz $$parser -max_total_time=$(FUZZ_SECONDS) $(FUZZ_OPTIONS) || exit; \
	done

# `make bench FILTER=scan/u32` times some of the cases. CUB runs beside them where nvcc exists.
NVCC ?= $(shell command -v nvcc)
HAS_NVIDIA = $(shell nvidia-smi -L 2>/dev/null | grep GPU)

bench-programs: js
	@scripts/install-webgpu "$(WEBGPU)"
	@$(MAKE) --no-print-directory all
	$(BUILD) --target prefixa-rows
	node bench/dawn/build.js
	@$(call WITH_CARGO,bench-rust,the contender in Rust)

bench: bench-programs $(if $(and $(NVCC),$(HAS_NVIDIA)),build/cub-bench)
	bench/run results '$(FILTER)'

bench-docs:
	node bench/publish/main.js results/*.json

build/cub-bench: $(wildcard bench/*.h bench/cub/* include/prefixa/* src/*/*/bench/*.cu*)
	@scripts/install-cub "$(CUB)"
	NVCC="$(NVCC)" CCCL="$(CUB)" bench/cub/build

node:
	@scripts/install-node "$(NODE)"

node_modules: package-lock.json | node
	npm ci --ignore-scripts --no-audit --no-fund
	@touch $@

js: node_modules
	@scripts/install-needs $(JS_NEEDS)
	npm run --silent build

web: js
	node web/serve.js $(PORT)

test-js: js
	@scripts/install-needs git vulkan chromium
	npm test

# The types that it checks are written by the build.
lint-js: js
	@scripts/install-needs $(JS_NEEDS) clang-tidy
	npm run lint
	clang-tidy --quiet $(wildcard js/wasm/*.c) -- --target=wasm32-wasi -std=c11 \
	    -Iinclude -Ijs/wasm/libc

CARGO_TARGET_DIR ?= $(CURDIR)/target
export CARGO_TARGET_DIR
CHECK_RUST = cargo run --quiet --locked --package prefixa-check --
WEB = --target wasm32-unknown-unknown
RUST_CASES := dispatch-out/apart,host/overlap,scan/*/withheld/initial,select/predicate/host

rust-cases:
	@scripts/install-needs $(BUILD_NEEDS) lavapipe
	$(CONFIGURE)
	$(BUILD) --target prefixa-check prefixa-bridge

test-rust: rust-cases
	cargo test --locked
	$(CHECK_RUST) '$(RUST_CASES)'

test-rust-all: rust-cases node_modules
	@scripts/install-needs git clang chromium
	@scripts/install-rust wasm
	rust/tests/dependents.sh
	cargo build --locked --package prefixa-web --lib $(WEB)
	cargo run --locked --package prefixa-web -- \
	    "$(CARGO_TARGET_DIR)/wasm32-unknown-unknown/debug/prefixa_web.wasm" build/rust-web
	RUST_WEB=build/rust-web node --test --test-reporter=spec rust/web/browser.test.js
	$(CHECK_RUST)
	$(CHECK_RUST) --structural --bare

lint-rust:
	@scripts/install-needs cc clang clang-tidy
	@scripts/install-rust clippy rustfmt wasm
	cargo fmt --all --check
	cargo fmt --manifest-path bench/rust/Cargo.toml --check
	cargo clippy --locked --package prefixa --package prefixa-check --all-targets -- -D warnings
	cargo clippy --locked --package prefixa --package prefixa-web --lib $(WEB) -- -D warnings
	clang-tidy --quiet rust/libc/libc.c -- --target=wasm32-unknown-unknown -std=c11

format-rust:
	@scripts/install-rust rustfmt
	cargo fmt --all
	cargo fmt --manifest-path bench/rust/Cargo.toml

# The peers come from crates.io, each with its own release of wgpu.
bench-rust:
	cargo build --locked --manifest-path bench/rust/Cargo.toml
	cp "$(CARGO_TARGET_DIR)/debug/prefixa-bench" build/rust-bench

lint-python:
	@scripts/install-python-linters "$(LINTERS)"
	"$(LINTERS)/bin/ruff" check --quiet
	"$(LINTERS)/bin/ruff" format --quiet --diff
	"$(LINTERS)/bin/mypy" $(wildcard bench/pytorch/*.py src/*/*/bench/*.py tests/*/*.py)

lint: lint-js lint-python
	@scripts/install-needs $(LINT_NEEDS)
	@scripts/install-webgpu "$(WEBGPU)"
	$(CONFIGURE)
	scripts/sources c h cu cuh | xargs clang-format --dry-run --Werror
	scripts/tidy $(JOBS)
	@$(call WITH_CARGO,lint-rust,clippy and rustfmt)

format: node_modules
	@scripts/install-needs clang-format
	scripts/sources c h cu cuh | xargs clang-format -i
	npm run format
	@scripts/install-python-linters "$(LINTERS)"
	"$(LINTERS)/bin/ruff" format --quiet
	@$(call WITH_CARGO,format-rust,rustfmt)

clean:
	rm -rf build build-* js/dist target
