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
       ./run.sh test [ARGS]        Run the tests and benchmarks through ctest, without the longest
                                   self-tests; or those that ARGS choose: ./run.sh test -L long
       ./run.sh build              Only build: both runners, benchmark_track and case_capture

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

# build TARGET...
build() {
    mkdir -p "$build"
    for target in "$@"; do
        [ "$target" != all ] || target=utest_run
        if [ ! -e "$build/$target" ]; then
            echo "Building in $build; the first time takes about a minute." >&2
            break
        fi
    done
    [ -f "$build/Makefile" ] || [ -f "$build/build.ninja" ] || quietly cmake -S "$root" -B "$build"
    quietly cmake --build "$build" --parallel "$(nproc)" --target "$@"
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
    # The quick set only repeats variants of the other tests.
    [ $# -gt 0 ] || set -- --label-exclude '^(long|quick)$'
    exec ctest --parallel "$(nproc)" --output-on-failure --no-tests=error "$@"
    ;;
build)
    need_for_runners
    install_missing
    install_spirv_tools
    build utest_run benchmark_run benchmark_track case_capture
    ;;
-h | --help)
    usage
    ;;
*)
    usage >&2
    exit 2
    ;;
esac
