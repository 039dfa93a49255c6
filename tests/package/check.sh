#!/usr/bin/env bash
# check.sh installed|archive|fetched BUILD_FOLDER LIBRARY_FOLDER: builds and runs a game outside the checkout.
set -euo pipefail
way=$1 build=$2 libraries=$3
checkout=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$checkout/tests/package/game" "$work"
cd "$work"

# First as a project in C alone, then with C++ beside it.
build_game() {
    for with_cpp in OFF ON; do
        cmake -S game -B out -G Ninja -DWITH_CPP=$with_cpp "$@"
        cmake --build out
    done
}

# Each program checks that its crowd arrives, and all must end in the same state.
run_crowds() {
    for program in out/crowd_*; do "$program"; done >results
    cat results
    [[ $(wc -l <results) == "$1" && $(sort -u results | wc -l) == 1 ]]
}

use_package() {
    prefix/bin/fixstep --version
    build_game -DCMAKE_PREFIX_PATH="$work/prefix"
    out/reader_formats
    out/reader_formats_shared
}

use_pkgconfig() {
    export PKG_CONFIG_PATH=$work/prefix/$libraries/pkgconfig
    read -ra flags < <(pkg-config --cflags --libs fixstep)
    cc -std=c99 -pedantic -Wall -Wextra -Wpadded -Werror game/crowd.c "${flags[@]}" -o out/crowd_pkgconfig_c
    c++ -std=c++20 game/crowd.cpp "${flags[@]}" -o out/crowd_pkgconfig_cpp
    # With no shared library left, the same name links the static one.
    rm "prefix/$libraries"/libfixstep*.so
    read -ra flags < <(pkg-config --static --cflags --libs fixstep)
    cc game/crowd.c "${flags[@]}" -o out/crowd_pkgconfig_static
    read -ra flags < <(pkg-config --static --cflags --libs fixstep-formats)
    cc game/reader.c "${flags[@]}" -o out/reader_pkgconfig
    out/reader_pkgconfig
}

case $way in
installed)
    cmake --install "$build" --prefix first >/dev/null
    mv first prefix
    use_package
    use_pkgconfig
    run_crowds 6
    ;;
archive)
    cpack --config "$build/CPackConfig.cmake" -B packed
    mkdir prefix
    tar -xf packed/fixstep-*.tar.gz -C prefix --strip-components=1
    use_package
    run_crowds 3
    ;;
fetched)
    # A repository of the files as they are now, committed or not.
    git init -q -b main repository
    git -C repository --work-tree="$checkout" add -A
    git -C repository -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -qm Test
    # Unoptimised and on one lane, which compiles several times faster.
    build_game -DREPOSITORY="file://$work/repository" -DCMAKE_CXX_FLAGS=-DHWY_COMPILE_ONLY_SCALAR
    run_crowds 2
    built=$(find out/_deps/fixstep-build -type f \( -name '*.a' -o -name '*.so*' -o -perm -u+x \) -printf '%f\n')
    [[ $built == libfixstep.a ]] || { echo "The subproject built more than the library: $built" && false; }
    ;;
*) exit 2 ;;
esac
