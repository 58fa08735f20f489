# `cargo build` needs none of this: the compiled class library and lessons are committed.

.PHONY: build test test-all check-expected demo samples bench fuzz fuzz-run test-tools

build:
	cargo build --release

test: test-tools
	cargo test --profile checked -- $(ONLY)

# Each program on each JDK and in each mode. Then what the checked build lacks: all superinstructions, and no compiler.
test-all: build
	CORTADO_TEST_ALL=1 $(MAKE) test
	CORTADO_TEST_BINARY=$(CURDIR)/target/release/cortado $(MAKE) test ONLY=programs::
	cargo test --profile checked --no-default-features --test suite programs::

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
