#!/bin/sh
# Compiles each lesson beside its sources, and records the digests of those sources for the tests.
# A subfolder holds classes that are not on the class path. A lesson's own build.sh replaces these rules.
set -eu
cd "$(dirname "$0")"

compile() {
    javac --release 17 -g -encoding UTF-8 -Xlint:all,-auxiliaryclass -Werror -implicit:none "$@"
}

find . -name '*.class' -delete
for lesson in */; do (
    cd "$lesson"
    if [ -f build.sh ]; then
        # shellcheck source=/dev/null
        . ./build.sh
        exit
    fi
    for folder in . */; do
        if [ -d "$folder" ]; then compile -cp "$folder" -d "$folder" "$folder"/*.java; fi
    done
) done
find . -name '*.java' -o -name build.sh | LC_ALL=C sort | xargs sha256sum >sources.sha256
