#!/usr/bin/env bash
# Times the release build against a plain C++ search, checks the answers, and prints the ratios.
# Needs g++, python3 and 6 GiB of memory. With --peers it also installs and times Polars, matplotlib and OpenCV.
set -euo pipefail
cd "$(dirname "$0")/.."

work=${CARGO_TARGET_DIR:-target}
cargo build --release --locked --quiet
g++ -std=c++17 -O3 -march=native scripts/baseline.cpp -o "$work/baseline"
python=python3
if [[ ${1:-} == --peers ]]; then
    python3 -m venv "$work/peers"
    python=$work/peers/bin/python3
    "$python" -m pip install --quiet --disable-pip-version-check polars matplotlib opencv-python-headless
fi
"$python" scripts/bench.py "$work/release/superpiece" "$work/baseline" "$@"
