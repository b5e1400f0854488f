#!/bin/sh
# write_fault_page.sh FILE: writes what docs/driver-faults.md should hold.
set -eu
root=$(dirname "$0")/..
LC_ALL=C
# FILE may be the page itself, which is read first.
page=$(awk -f "$root/cmake/write_fault_page.awk" "$root/docs/driver-faults.md" \
    "$root"/utests/expectations/*-fails.txt "$root/utests/expectations/faults.txt")
printf '%s\n' "$page" >"$1"
