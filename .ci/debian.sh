# Makes Debian systems in folders, and runs commands in them. It needs root.
# shellcheck shell=bash
# shellcheck source=.ci/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"

[ "$(id -u)" -eq 0 ] || stop "run this as root, for debootstrap and chroot"
roots=$(realpath -m "${CLAFOUTIS_ROOTS:-build-roots}")

# The Debian mirror that this machine's apt uses, unless DEBIAN_MIRROR names one.
mirror() {
    [ -z "${DEBIAN_MIRROR:-}" ] || { echo "$DEBIAN_MIRROR" && return; }
    # shellcheck disable=SC2016 # apt expands it
    local query=(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian')
    [ -n "$("${query[@]}")" ] || apt-get -qq update >&2 || true
    "${query[@]}" | sed -n 1p | grep . || stop "apt uses no Debian mirror; set DEBIAN_MIRROR"
}

# make_bare_root RELEASE: the least that debootstrap installs. It is kept, to be copied.
make_bare_root() {
    local bare=$roots/bare-$1 suite url
    case $1 in
    12) suite=bookworm ;;
    13) suite=trixie ;;
    *) stop "the Debian release must be 12 or 13, not '$1'" ;;
    esac
    [ ! -d "$bare" ] || return 0
    need debootstrap debootstrap command -v debootstrap
    need_package debian-archive-keyring
    install_missing
    url=$(mirror)

    echo "Making a bare Debian $1 in $bare"
    mkdir -p "$roots"
    with_retries bootstrap "$suite" "$bare.part" "$url" >"$bare.log" 2>&1 || {
        tail -n 20 "$bare.log" >&2
        stop "debootstrap failed; its log is $bare.log"
    }
    # What apt needs to reach the mirror from this machine.
    apt-config dump Acquire::http Acquire::https Acquire::Check-Date Acquire::Check-Valid-Until \
        >"$bare.part/etc/apt/apt.conf.d/50host"
    echo force-unsafe-io >"$bare.part/etc/dpkg/dpkg.cfg.d/no-sync"
    mv "$bare.part" "$bare"
}

# bootstrap SUITE FOLDER MIRROR
bootstrap() {
    rm -rf --one-file-system "$2"
    unshare --mount debootstrap --variant=minbase "$@"
}

# prepare_root NAME RELEASE: a root that starts bare, with this tree's files in /clafoutis.
# A later call keeps its packages and its build folders.
prepare_root() {
    local root=$roots/$1
    if [ ! -d "$root" ]; then
        make_bare_root "$2"
        rm -rf --one-file-system "$root.part"
        cp -a "$roots/bare-$2" "$root.part"
        mv "$root.part" "$root"
    fi
    cp -L /etc/hosts /etc/resolv.conf "$root/etc"
    mkdir -p "$root/clafoutis"
    find "$root/clafoutis" -mindepth 1 -maxdepth 1 ! -name 'build*' -exec rm -rf {} +
    git ls-files -z --cached --others --exclude-standard |
        tar --create --null --files-from - --ignore-failed-read | tar --extract -C "$root/clafoutis"
}

remove_root() {
    rm -rf --one-file-system "${roots:?}/$1"
}

# in_root NAME COMMAND...: runs it in /clafoutis, with none of this shell's environment.
# The mounts are in a namespace of their own, so they end with the command.
in_root() {
    local root=$roots/$1
    shift
    # shellcheck disable=SC2016 # the inner shell expands them
    unshare --mount sh -ec '
        mount --bind "$0" "$0"
        for folder in dev proc sys; do mount --rbind "/$folder" "$0/$folder"; done
        exec chroot "$0" "$@"' "$root" \
        env -i -C /clafoutis HOME=/root LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin:/sbin:/bin \
        ${http_proxy:+"http_proxy=$http_proxy"} ${https_proxy:+"https_proxy=$https_proxy"} "$@"
}
