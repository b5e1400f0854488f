#!/bin/sh
# Installs what is missing, builds, then runs the benchmarks or the tests.
set -eu

root=$(cd "$(dirname "$(readlink -f "$0")")" && pwd)
build=$root/build
# shellcheck source=cmake/packages.sh
. "$root/cmake/packages.sh"

usage() {
    cat <<'EOF'
Usage: ./run.sh benchmark [ARGS]   Run benchmark_run, as in: ./run.sh benchmark -c read_image_float
       ./run.sh utest [ARGS]       Run utest_run, as in: ./run.sh utest -c 'image_*'
       ./run.sh test [ARGS]        Run everything through ctest, or a part: ./run.sh test -L utest

Each first builds what it needs, and on Debian and Ubuntu installs any missing package.
EOF
}

# Standard output is left to the runner, and the build's own is shown only if it fails.
quietly() {
    "$@" >"$build/run.log" 2>&1 || {
        cat "$build/run.log" >&2
        exit 2
    }
}

build() {
    mkdir -p "$build"
    if [ ! -f "$build/Makefile" ] && [ ! -f "$build/build.ninja" ]; then
        echo "Building in $build; the first time takes about a minute." >&2
        quietly cmake -S "$root" -B "$build"
    fi
    quietly cmake --build "$build" --parallel "$(nproc)" --target "$1"
}

action=${1:-}
[ $# -eq 0 ] || shift
case $action in
benchmark | utest)
    need_for_runners "$@"
    install_missing
    case "$action $*" in utest* | *--via[\ =][Ss]*) install_spirv_tools ;; esac
    build "${action}_run"
    exec "$build/${action}_run" "$@"
    ;;
test)
    need_for_runners
    need python3 "Python 3" python3 -c "import json, unittest"
    install_missing
    install_spirv_tools
    build all
    cd "$build"
    exec ctest --parallel "$(nproc)" --output-on-failure --no-tests=error "$@"
    ;;
-h | --help)
    usage
    ;;
*)
    usage >&2
    exit 2
    ;;
esac
