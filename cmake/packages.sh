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

# The LLVM versions for which apt has the SPIR-V translator, newest first, from 15 on.
translator_versions() {
    apt-cache pkgnames llvm-spirv- 2>/dev/null | sed -En 's/^llvm-spirv-(1[5-9]|[2-9][0-9])$/\1/p' | sort -rn
}

# One whose Clang is here already, as PoCL's is, which saves a large download; else the newest.
translator_version() {
    for version in $(translator_versions); do
        command -v "clang-$version" >/dev/null && echo "$version" && return
    done
    translator_versions | sed -n 1p
}

# As the runners do, it looks in PATH for a translator and a Clang whose names end alike.
has_translator() (
    IFS=:
    for folder in $PATH; do
        for translator in "$folder"/llvm-spirv*; do
            case $translator in *-[0-9] | *-1[0-4]) continue ;; esac
            [ -x "$translator" ] && command -v "clang${translator##*/llvm-spirv}" && return 0
        done
    done
    return 1
)

need_translator() {
    has_translator >/dev/null && return
    [ -n "$(translator_version)" ] || apt_as_root update || true
    llvm=$(translator_version)
    if [ -n "$llvm" ]; then
        need_package "clang-$llvm" "llvm-spirv-$llvm"
    else
        echo "apt has no package llvm-spirv-N, so the tests that translate to SPIR-V will be skipped." >&2
    fi
}

# Installs the tools for the SPIR-V tests where apt can. A failure ends only the subshell.
install_spirv_tools() {
    command -v apt-get >/dev/null || return 0
    (
        need spirv-tools "SPIRV-Tools" command -v spirv-as
        need_translator
        install_missing
    ) || echo "Going on without them: the tests that need them will be skipped." >&2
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

apt_as_root() {
    as_root="env"
    [ "$(id -u)" -eq 0 ] || as_root="sudo env"
    $as_root DEBIAN_FRONTEND=noninteractive apt-get -qq "$@" >&2
}

install_missing() {
    [ -n "$missing_packages" ] || return 0
    command -v apt-get >/dev/null || give_up "Install them, then run this again."
    echo "Installing:$missing_packages" >&2
    # One unreachable repository fails the update, though the others may have all that is needed.
    apt_as_root update || true
    # shellcheck disable=SC2086 # one word a package
    apt_as_root install -y --no-install-recommends --no-upgrade $missing_packages ||
        give_up "As root, run: apt-get install$missing_packages"
    missing_packages=
    missing_things=
}
