#!/bin/sh
# Runs the commands of the named lessons, or of all, with the given cortado: demo.sh CORTADO [LESSON...]
set -eu
launcher=$1
shift
# shellcheck disable=SC2046 # A lesson's name is one word.
[ $# -gt 0 ] || set -- $(sed -n 's|.*](\([a-z-]*\)/).*|\1|p' samples/README.md)

for lesson; do
    readme=samples/$lesson/README.md
    [ -f "$readme" ] || { echo "There is no lesson $lesson: samples/README.md lists them." >&2; exit 1; }
    printf '\n== %s: %s\n' "$lesson" "$(sed -n 's/^# //p' "$readme")"
    sed -n 's/^    cortado //p' "$readme" | while read -r arguments; do
        printf '\n$ cortado %s\n' "$arguments"
        # shellcheck disable=SC2086 # Split as the shell would. Some lessons are about failing.
        "$launcher" $arguments </dev/null || true
    done
    sed '/^# /d; /^    cortado /d' "$readme" | cat -s
done
