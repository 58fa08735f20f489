#!/bin/sh
# Runs generated classes on every engine, with the VM's checks on, for so many seconds: engines.sh [SECONDS] [FIRST_ROUND]
# Each round has seeds of its own, and a process of its own.
set -eu
cd "$(dirname "$0")/../.."

cargo test --profile checked --lib --no-run
round=${2:-1}
end=$(($(date +%s) + ${1:-1800}))
while [ "$(date +%s)" -lt "$end" ]; do
    echo "round $round"
    CORTADO_FUZZ_ROUND=$round cargo test --quiet --profile checked --lib -- --ignored one_more_round
    round=$((round + 1))
done
