#!/usr/bin/env bash
# Compiles the embedded class library into an uncompressed jar. The same javac always gives the same bytes.
# With --check it only compiles, and changes nothing.
set -euo pipefail
export LC_ALL=C
cd "$(dirname "$0")"
work=$(mktemp -d)
classes=$work/classes
trap 'rm -rf "$work"' EXIT

mapfile -t sources < <(find src -name '*.java' | sort)
if grep -nE '.{121}' "${sources[@]}" tools/*.java; then
    echo "These lines are longer than 120 columns." >&2
    exit 1
fi
# Inline concatenation keeps invokedynamic out of the start.
javac -source 17 -target 17 -encoding UTF-8 -g:source,lines -XDstringConcat=inline \
    -Xlint:all,-options -Werror -d "$classes" "${sources[@]}"
javac --release 17 -XDstringConcat=inline -Xlint:all -Werror -d "$work" tools/SourceCompiler.java
javac -source 17 -target 17 --patch-module java.base=tools -implicit:none -Xlint:all,-options -Werror -d "$work" \
    tools/*Accessor.java
[ "${1:-}" != --check ] || exit 0
mv "$work/SourceCompiler.class" "$work"/jdk/internal/reflect/*Accessor.class tools

archive=$PWD/classes.jar
(cd "$classes" && find ./*/ -name '*.class' | cut -c3- | sort > files &&
    jar --create --no-compress --no-manifest --date=2025-01-01T00:00:00Z --file "$archive" @files)
sha256sum "${sources[@]}" tools/*.java | sha256sum | cut -d' ' -f1 > sources.sha256

echo '# The public classes of the embedded library' > CLASSES.md
find src/java -mindepth 1 -type d | sort | while read -r folder; do
    names=$(grep -ls '^public ' "$folder"/*.java | xargs -r basename -s .java | paste -sd' ' | sed 's/ /, /g') || true
    [ -z "$names" ] || printf '\n**%s**: %s\n' "$(tr / . <<< "${folder#src/}")" "$names" | fold -s -w 120 | sed 's/ $//'
done >> CLASSES.md
