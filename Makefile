# `cargo build` needs none of this: the compiled class library and lessons are committed.

.PHONY: build test test-all cross-test cross-engines cross-build dist check-expected demo samples bench fuzz fuzz-run test-tools

build:
	cargo build --release

test: test-tools
	cargo test --profile checked -- $(ONLY)

# Each program in each mode; on each JDK with the release build, which has all superinstructions; and on the minimal JVM.
test-all: build
	CORTADO_TEST_ALL=1 $(MAKE) test ONLY='--skip programs::jdk'
	CORTADO_TEST_ALL=1 CORTADO_TEST_BINARY=$(CURDIR)/target/release/cortado $(MAKE) test ONLY=programs::jdk
	cargo test --profile checked --no-default-features --test suite programs::

# The binaries for other systems, and where the tools and JDKs for testing them go.
PROFILE = release
CROSS = $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/cortado-ci
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER = aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER = qemu-aarch64 -L /usr/aarch64-linux-gnu

cross-build:
	tests/tools/install-cross.sh
	cargo build --locked --profile $(PROFILE) --target x86_64-pc-windows-gnu --target aarch64-unknown-linux-gnu

# The test programs under Wine and QEMU, and on a Mac's libraries. Wine's server stays up meanwhile, and would keep a pipe open.
cross-test: test-tools cross-build
	tests/tools/install-cross.sh $(CROSS)
	export WINEPREFIX=$(CROSS)/wine; (wineserver --persistent; setarch --addr-no-randomize wineboot) >/dev/null 2>&1; trap 'wineserver --kill' EXIT; \
	CORTADO_TEST_CROSS=$(CROSS) CORTADO_TEST_PROFILE=$(PROFILE) cargo test --profile checked --test suite -- $(or $(ONLY),systems::)

# Generated programs on each engine, under QEMU.
cross-engines:
	tests/tools/install-cross.sh $(CROSS)
	cargo test --locked --profile checked --target aarch64-unknown-linux-gnu --lib engines

dist: cross-build playground
	cargo build --locked --profile $(PROFILE)
	tests/tools/dist.sh $(PROFILE)

.PHONY: playground playground-stories playground-test
PORT = 8000

playground: test-tools
	playground/build.sh
	$(if $(filter-out 0,$(SERVE)),python3 -m http.server --bind 127.0.0.1 --directory target/playground $(PORT))

# Node has JSPI from release 25 on.
NODE = $(CROSS)/node/bin/node
playground-test: playground-stories
	[ -x $(NODE) ] || micromamba create -qy -p $(CROSS)/node -c conda-forge 'nodejs=26'
	CORTADO_TEST_ENGINE=$(CURDIR)/target/playground CORTADO_TEST_NODE=$(NODE) cargo test --profile checked --test suite -- wasm::

playground-stories: playground
	CORTADO_TEST_PLAYGROUND=1 cargo test --profile checked --test suite -- playground::

# Runs the test programs on `java`, which is where their expected output comes from.
check-expected: test-tools
	CORTADO_TEST_HOTSPOT=1 cargo test --profile checked --test suite programs::hotspot

demo: build
	@samples/demo.sh target/release/cortado $(LESSON) 2>&1

samples: test-tools
	samples/build.sh

bench: test-tools
	cargo bench --bench peers -- $(ONLY)

# Needs `cargo install --locked cargo-fuzz`.
fuzz:
	tests/fuzz/run.sh $(SECONDS)

fuzz-run:
	tests/fuzz/engines.sh $(SECONDS)

test-tools:
	@tests/tools/install.sh

-include jdk-stubs/stubs.mk
