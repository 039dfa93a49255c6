#!/usr/bin/env bash
# check.sh BUILD_FOLDER LIBRARY_FOLDER: installs, moves the tree, and builds against it as a game would.
set -euo pipefail
here=$(dirname "$0")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cmake --install "$1" --prefix "$work/first"
mv "$work/first" "$work/prefix"
"$work/prefix/bin/fixstep" --version

cmake -S "$here" -B "$work/build" -G Ninja -DCMAKE_PREFIX_PATH="$work/prefix"
cmake --build "$work/build"
"$work/build/core"
"$work/build/reader"

read -ra flags < <(PKG_CONFIG_PATH="$work/prefix/$2/pkgconfig" pkg-config --cflags --libs fixstep)
c++ -std=c++20 "$here/core.cpp" "${flags[@]}" -o "$work/core"
"$work/core"
