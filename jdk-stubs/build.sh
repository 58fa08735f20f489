#!/usr/bin/env bash
# Compiles the embedded class library into an uncompressed jar. The same javac always gives the same bytes.
set -euo pipefail
export LC_ALL=C
cd "$(dirname "$0")"
classes=$(mktemp -d)
trap 'rm -rf "$classes"' EXIT

mapfile -t sources < <(find src -name '*.java' | sort)
# Inline concatenation keeps invokedynamic out of the start.
javac -source 17 -target 17 -encoding UTF-8 -g:source,lines -XDstringConcat=inline \
    -Xlint:all,-options -Werror -d "$classes" "${sources[@]}"
rm "$classes/module-info.class"

archive=$PWD/classes.jar
(cd "$classes" && find . -name '*.class' | cut -c3- | sort > files &&
    jar --create --no-compress --no-manifest --date=2025-01-01T00:00:00Z --file "$archive" @files)
sha256sum "${sources[@]}" | sha256sum | cut -d' ' -f1 > sources.sha256
