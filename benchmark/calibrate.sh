#!/usr/bin/env bash
# Measures how often paired comparison is right, on this machine, with the self-tests' faulty driver.
set -euo pipefail

usage() {
    cat <<'END'
Usage: calibrate.sh [-n COMPARISONS] [-s SLOWDOWN] [-b] [-- ARGUMENTS FOR benchmark_run]
  -n  how many comparisons to run (20)
  -s  how much slower the tested side really is, such as 0.05 (0: identical drivers)
  -b  run beside a process that takes a core in random bursts
Without arguments it compares three workloads. CLAFOUTIS_BUILD names the build folder (build).
END
    exit 2
}

comparisons=20 slowdown=0 bursts=false
while getopts n:s:b option; do
    case $option in
    n) comparisons=$OPTARG ;;
    s) slowdown=$OPTARG ;;
    b) bursts=true ;;
    *) usage ;;
    esac
done
shift $((OPTIND - 1))
[ $# -gt 0 ] || set -- read_image_float/128x128 vector_add/15000576 copy_buffer_to_image/3840x2160

build=${CLAFOUTIS_BUILD:-$(dirname "$0")/../build}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"; jobs -p | xargs -r kill' EXIT

# Busy, then idle, for 50 to 1000 ms each.
take_bursts() {
    while :; do
        local end=$((${EPOCHREALTIME/[.,]/} + 50000 + RANDOM % 950 * 1000))
        while ((${EPOCHREALTIME/[.,]/} < end)); do :; done
        sleep "$((50 + RANDOM % 950))e-3"
    done
}

compare() {
    "$build/benchmark_run" --driver "$build/libfaulty_driver.so" --json "$scratch/run.json" \
        --env "FAULTY_DRIVER=slowdown=$slowdown" --baseline-env FAULTY_DRIVER=slowdown=0 \
        "$@" >/dev/null || [ $? = 1 ]
}

compare --max-time 0.1 "$@" # fills the kernel cache
if $bursts; then take_bursts & fi
for ((i = 1; i <= comparisons; i++)); do
    compare "$@"
    mv "$scratch/run.json" "$scratch/$i.json"
done

# A results file has one result a line.
awk -v comparisons="$comparisons" '
    function member(key) {
        if (!match($0, "\"" key "\": [^,}]*")) return ""
        value = substr($0, RSTART + length(key) + 4, RLENGTH - length(key) - 4)
        gsub(/"/, "", value)
        return value
    }
    /"verdict": / {
        name = member("name"); verdict = member("verdict")
        seconds[name] += member("duration"); count[name, verdict]++
        if (verdict == "slower" || verdict == "faster") alarmed[FILENAME] = 1
    }
    END {
        format = "%-44s %7s %7s %7s %7s %10s\n"
        printf format, "", "slower", "faster", "same", "unsure", "seconds"
        for (name in seconds)
            printf format, name, count[name, "slower"] + 0, count[name, "faster"] + 0,
                count[name, "same"] + 0, count[name, "unsure"] + 0,
                sprintf("%.1f", seconds[name] / comparisons)
        for (file in alarmed) alarms++
        printf "%d of %d comparisons reported a change\n", alarms, comparisons
    }' "$scratch"/*.json
