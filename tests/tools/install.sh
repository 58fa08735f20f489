#!/bin/sh
# Sees to it that there are a JDK 17 or later, for javac, and Python, which assembles some tests' class files.
set -eu

release=$(javac -version 2>&1 | sed -n 's/^javac \([0-9]*\).*/\1/p')
if [ "${release:-0}" -ge 17 ] && command -v python3 >/dev/null; then exit; fi

echo "The tests need a JDK 17 or later and Python 3. Installing them with the system's package manager." >&2
as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}
if command -v apt-get >/dev/null; then
    as_root apt-get update
    as_root apt-get install -y python3 openjdk-17-jdk-headless || as_root apt-get install -y python3 default-jdk-headless
elif command -v dnf >/dev/null; then
    as_root dnf install -y python3 java-latest-openjdk-devel
elif command -v pacman >/dev/null; then
    as_root pacman -S --needed --noconfirm python jdk-openjdk
else
    echo "Found none of apt-get, dnf and pacman. Install them yourself, with javac on the PATH." >&2
    exit 1
fi
