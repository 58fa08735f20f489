#!/bin/bash
# Packs the binaries of a profile, each with the lessons and the manual, and the playground, into target/dist. `make dist` builds them first.
set -euo pipefail
cd "$(dirname "$0")/../.."
profile=$1
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
rm -rf target/dist

pack() {
    local name=cortado-$version-$1 binary=$2
    mkdir -p "target/dist/$name"
    cp -R "$binary" README*.md docs samples "target/dist/$name"
    (
        cd target/dist
        if [[ $name == *windows ]]; then
            # The lessons' commands, with Windows' separator in their class paths.
            sed -i '/^    cortado .*-cp /s/:samples/;samples/g; /^    cortado /s/-cp \([^ ]*;[^ ]*\)/-cp "\1"/' "$name"/samples/*/README.md
            zip -qr "$name.zip" "$name"
        else
            tar -czf "$name.tar.gz" --owner=0 --group=0 "$name"
        fi
        rm -r "$name"
    )
}

pack "$(uname -m)-linux" "target/$profile/cortado"
pack aarch64-linux "target/aarch64-unknown-linux-gnu/$profile/cortado"
pack x86_64-windows "target/x86_64-pc-windows-gnu/$profile/cortado.exe"
cp -R target/playground "target/dist/cortado-$version-playground"
(cd target/dist && zip -qrm "cortado-$version-playground.zip" "cortado-$version-playground")
ls target/dist/*
