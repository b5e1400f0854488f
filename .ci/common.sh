# What the scripts in this folder share. Sourcing it moves to the top of the tree.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# shellcheck source=cmake/packages.sh
. cmake/packages.sh

# What ctest runs of a build that is not tested in full.
# shellcheck disable=SC2034 # the scripts use it
few_tests=(--parallel "$(nproc)" --output-on-failure --no-tests=error
    -R '^utest\.(vector_add|read_image_float)$|^selftest\.(beignet|ctest)_')

stop() {
    echo "$0: $*" >&2
    exit 2
}

# For commands that download.
with_retries() {
    "$@" || { sleep 10 && "$@"; } || { sleep 60 && "$@"; }
}

require_micromamba() {
    command -v micromamba >/dev/null ||
        stop "micromamba is not on PATH. It installs drivers and tools from conda-forge."
}

# conda_install NAME PACKAGE...: installs them, once, and sets `prefix` to their folder.
conda_install() {
    prefix=$PWD/build-conda/$1
    shift
    [ "$(cat "$prefix.packages" 2>/dev/null)" != "$*" ] || return 0
    require_micromamba
    echo "Installing $* in $prefix"
    with_retries conda_create "$@" || stop "micromamba could not install $*"
    echo "$*" >"$prefix.packages"
}

conda_create() {
    rm -rf "$prefix" "$prefix.packages"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels -c conda-forge "$@"
}
