#!/bin/sh
# write_fault_page.sh FILE: writes what docs/driver-faults.md should hold.
set -eu
root=$(dirname "$0")/..
LC_ALL=C
awk -f "$root/cmake/write_fault_page.awk" "$root/docs/driver-faults.md" \
    "$root"/utests/expectations/*-fails.txt "$root/utests/expectations/faults.txt" >"$1"
