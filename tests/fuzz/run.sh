#!/bin/sh
# Fuzzes each target for so many seconds: run.sh [SECONDS]
# The seeds are the lessons' classes, and those of the test programs once `make test` has built them.
set -eu
cd "$(dirname "$0")/../.."

mkdir -p tests/fuzz/corpus target/tmp
find samples target/tmp -name '*.class' -size -8k -exec sha1sum {} + | while read -r digest file; do
    cp "$file" "tests/fuzz/corpus/$digest"
done
for target in reader verifier_and_translator; do
    # Without a sanitizer it needs no nightly Rust. Overflow checks and debug assertions are on.
    cargo fuzz run --fuzz-dir tests/fuzz --sanitizer none --codegen-units 16 "$target" tests/fuzz/corpus -- \
        -max_total_time="${1:-120}" -timeout=10 -max_len=8192
done
