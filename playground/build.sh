#!/bin/bash
# Builds the playground into target/playground. `make playground` runs this.
set -euo pipefail
cd "$(dirname "$0")"
out=$PWD/../target/playground

if ! command -v npm >/dev/null && command -v apt-get >/dev/null; then
    echo "The playground needs Node.js and npm. Installing them with apt-get." >&2
    install='apt-get update && apt-get install -y nodejs npm'
    if [ "$(id -u)" = 0 ]; then sh -c "$install"; else sudo sh -c "$install"; fi
fi
if ! command -v npm >/dev/null || [ "$(node -p 'parseInt(process.versions.node)')" -lt 18 ]; then
    echo "The playground needs Node.js 18 or later, with npm." >&2
    exit 1
fi
npm ci --silent --ignore-scripts

rm -rf "$out"
mkdir -p "$out"
./build-engine.sh "$out"
node build/bundle.js "$out"
echo "The playground is in target/playground."
