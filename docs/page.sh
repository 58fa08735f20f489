#!/bin/sh
# Makes docs/page.png, when run from the project's folder. It needs Chromium, and `cortado` on the PATH or as the first argument.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"${1:-cortado}" --lang en --report "$work/run.html" -cp samples/memory-areas Main >/dev/null
# Chromium's sandbox refuses to run as root.
chromium --headless --no-sandbox --user-data-dir="$work/profile" --no-proxy-server --host-resolver-rules='MAP * ~NOTFOUND' \
    --window-size=1280,590 --force-device-scale-factor=1.5 --hide-scrollbars --virtual-time-budget=5000 \
    --screenshot=docs/page.png "file://$work/run.html#step=153&by=line" 2>/dev/null
