#!/bin/bash
# Puts the VM, a JDK's image and that JDK's licence into a folder: build-engine.sh OUT
# `engine/downloads.js` says how they are named and packed. PROFILE=quick builds a slower VM sooner.
set -euo pipefail
mkdir -p "$1"
out=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."
profile=${PROFILE:-playground}
target=${CARGO_TARGET_DIR:-target}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The value of a key in a JDK's file `release`.
entry() {
    sed -n "s/^$2=\"\(.*\)\"/\1/p" "$1/release" 2>/dev/null
}

# Some builds of JDK 24 and later have neither of the two things that jlink can take its modules from.
can_link() {
    [ -x "$1/bin/jlink" ] || return 1
    [ -d "$1/jmods" ] || [[ $("$1/bin/jlink" -J-Duser.language=en --help) == *"run-time image enabled"* ]]
}

# The newest JDK for Linux from 17 to 25, unless PLAYGROUND_JDK names one. The VM has only Linux's natives here.
find_jdk() {
    local homes=("${JDK25_HOME:-}" "${JDK21_HOME:-}" "${JDK17_HOME:-}" "${JAVA_HOME:-}" /usr/lib/jvm/*)
    [ -z "${PLAYGROUND_JDK:-}" ] || homes=("$PLAYGROUND_JDK")
    for release in {25..17}; do
        for home in "${homes[@]}"; do
            if [[ $(entry "$home" JAVA_VERSION). == "$release".* ]] && [ "$(entry "$home" OS_NAME)" = Linux ] &&
                can_link "$home"; then
                echo "$home"
                return
            fi
        done
    done
    echo "The playground takes a JDK for Linux, from 17 to 25, whose jlink works. Install one, or name it with PLAYGROUND_JDK." >&2
    return 1
}

# Compresses a file into OUT under a name with its digest, and prints its entry for engine.json.
publish() {
    gzip -9 --no-name < "$2" > "$work/packed"
    local name
    name=$1-$(sha256sum "$work/packed" | cut -c1-16).bin
    rm -f "$out/$1"-????????????????.bin
    cp "$work/packed" "$out/$name"
    printf '"%s": {"name": "%s", "bytes": %d}' "$1" "$name" "$(wc -c < "$work/packed")"
}

jdk=$(find_jdk)

[ -d "$(rustc --print target-libdir --target wasm32-wasip1)" ] || rustup target add wasm32-wasip1
cargo build --locked --profile "$profile" --target wasm32-wasip1 --no-default-features --features optimize,jdk,explain

# javac reads jars through jdk.zipfs. The rest is what lessons on a JVM use beyond java.base.
modules=jdk.compiler,jdk.zipfs,java.sql,java.management,jdk.unsupported,jdk.localedata
# The languages that Locale has constants for. All languages would add 10 MB.
locales=en,zh,de,fr,it,ja,ko
"$jdk/bin/jlink" --add-modules "$modules" --include-locales="$locales" \
    --no-header-files --no-man-pages --output "$work/jdk"
"$jdk/bin/javac" -XDstringConcat=inline -Xlint:all -Werror -d "$work/jdk/playground" playground/engine/Compile.java
# Without machine code, and what only --release and HotSpot read.
# The same JDK gives the same archive, so a new playground finds it in the readers' caches.
tar --create --format=ustar --sort=name --mtime=@0 --owner=0 --group=0 --numeric-owner --mode=a=rX --dereference \
    --exclude='*.so' --exclude=server --exclude=ct.sym --exclude=classlist \
    --exclude=jexec --exclude=jspawnhelper \
    --directory "$work/jdk" --file "$work/jdk.tar" release conf lib playground

{
    echo "The file jdk-*.bin holds the classes and data of these modules of OpenJDK, as its jlink packs them:"
    entry "$work/jdk" MODULES
    echo "Its version is $(entry "$jdk" JAVA_VERSION), as built by $(entry "$jdk" IMPLEMENTOR)."
    repository=$(entry "$jdk" SOURCE_REPO)
    major=$(entry "$jdk" JAVA_VERSION | cut -d. -f1)
    echo "Its source is at ${repository:-https://github.com/openjdk/jdk${major}u} $(entry "$jdk" SOURCE)"
    # Debian keeps the terms in a file of its own.
    for file in "$work"/jdk/legal/*/* "$jdk/docs/copyright"; do
        [ ! -f "$file" ] || [[ -L $file && $(readlink "$file") == ../java.base/* ]] ||
            printf '\n\n======== %s\n\n%s\n' "$(basename "$file")" "$(cat "$file")"
    done
} > "$out/jdk-licence.txt"

vm_entry=$(publish vm "$target/wasm32-wasip1/$profile/cortado.wasm")
jdk_entry=$(publish jdk "$work/jdk.tar")
echo "{$vm_entry, $jdk_entry}" > "$out/engine.json"
