# Finds what is missing, and installs it where apt can. Sourced by run.sh and the scripts in .ci/.
# shellcheck shell=sh

missing_packages=
missing_things=

# need PACKAGE WHAT PROBE...: WHAT is missing unless PROBE succeeds; Debian has it in PACKAGE.
need() {
    package=$1 what=$2
    shift 2
    if ! "$@" >/dev/null 2>&1; then
        missing_packages="$missing_packages $package"
        missing_things="$missing_things
  $what (on Debian: $package)"
    fi
}

# need_package PACKAGE...: for what only Debian's systems are asked to have.
need_package() {
    for name in "$@"; do
        need "$name" "$name" test "$(dpkg-query -Wf '${db:Status-Status}' "$name" 2>&1)" = installed
    done
}

compiler() {
    words=${CC:-cc}
    echo "${words%% *}"
}

has_header() {
    # shellcheck disable=SC2086 # CC may hold flags
    echo "#include <$1>" | ${CC:-cc} -E -x c -
}

has_library() {
    pkg-config --exists "$1" || has_header "$2"
}

has_driver() {
    case " $* " in *" --driver"[\ =]*) return 0 ;; esac
    [ -n "${OCL_ICD_VENDORS:-}${OCL_ICD_FILENAMES:-}" ] || ls /etc/OpenCL/vendors/*.icd
}

need_to_build() {
    need gcc "a C compiler" command -v "$(compiler)"
    need libc6-dev "the C library's headers" has_header stdio.h
    need make "make" command -v make
    need cmake "CMake" command -v cmake
    need pkg-config "pkg-config" command -v pkg-config
    need ocl-icd-opencl-dev "the OpenCL headers and ICD loader" has_library OpenCL CL/cl.h
    need libjansson-dev "Jansson" has_library jansson jansson.h
    need libpcre2-dev "PCRE2" pkg-config --exists libpcre2-8
    need libdw-dev "elfutils' libdw" pkg-config --exists libdw
    need libsqlite3-dev "SQLite" has_library sqlite3 sqlite3.h
}

# The newest LLVM for which apt has both Clang and the SPIR-V translator; empty if it has none.
translator_version() {
    apt-cache pkgnames llvm-spirv- 2>/dev/null | sed -n 's/^llvm-spirv-\([0-9]*\)$/\1/p' | sort -n | tail -1
}

has_translator() {
    for translator in /usr/bin/llvm-spirv*; do
        [ -x "$translator" ] && command -v "clang${translator#*/llvm-spirv}" && return 0
    done
    return 1
}

# Installs the tools for the SPIR-V tests where apt can. Without them those tests are skipped.
install_spirv_tools() {
    command -v apt-get >/dev/null || return 0
    (
        need spirv-tools "SPIRV-Tools" command -v spirv-as
        if ! has_translator >/dev/null; then
            [ -n "$(translator_version)" ] || apt-get -qq update >&2 || true
            llvm=$(translator_version)
            [ -z "$llvm" ] || need_package "clang-$llvm" "llvm-spirv-$llvm"
        fi
        install_missing
    ) || echo "Going on without them: the SPIR-V tests will be skipped." >&2
}

# The arguments are the runner's.
need_for_runners() {
    need_to_build
    need pocl-opencl-icd "an OpenCL driver, such as PoCL" has_driver "$@"
}

give_up() {
    echo "These are missing:$missing_things" >&2
    echo "$1" >&2
    exit 2
}

install_missing() {
    [ -n "$missing_packages" ] || return 0
    command -v apt-get >/dev/null || give_up "Install them, then run this again."
    as_root="env"
    [ "$(id -u)" -eq 0 ] || as_root="sudo env"
    apt="$as_root DEBIAN_FRONTEND=noninteractive apt-get -qq"
    echo "Installing:$missing_packages" >&2
    # One unreachable repository fails the update, though the others may have all that is needed.
    $apt update >&2 || true
    # shellcheck disable=SC2086 # one word a package
    $apt install -y --no-install-recommends --no-upgrade $missing_packages >&2 ||
        give_up "As root, run: apt-get install$missing_packages"
    missing_packages=
    missing_things=
}
