#!/bin/sh
# The check to run before a release: compares the closed forms of the 63 move sets with the search on a large window,
# then proves them on the whole plane, with z3 as well if it is installed. Any mismatch or open proof fails it.
#
# Usage: scripts/release-check.sh [RADIUS]
set -eu
cd "$(dirname "$0")/.."

superpiece() {
    cargo run --release --locked --quiet -- "$@"
}

superpiece verify --radius "${1:-10000}"
superpiece prove
if command -v z3 > /dev/null; then
    superpiece prove --solver z3 --timeout 600
else
    echo "z3 is not installed, so the proofs have no second opinion." >&2
fi
echo "Release check passed."
