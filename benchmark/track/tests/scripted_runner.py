#!/usr/bin/env python3
"""Stands in for benchmark_run. The "driver" is a text file that holds the answer to give: a status,
"unloadable", or a verdict, which "after N" withholds from a comparison of under N seconds."""
import json
import sys
from pathlib import Path


def option(name: str) -> str:
    return sys.argv[sys.argv.index(name) + 1]


def main() -> int:
    if "-la" in sys.argv:
        print("case/a")
        return 0
    answer, _, needed = Path(option("--driver")).read_text().partition(" after ")
    if answer == "unloadable":
        print("no OpenCL device")
        return 2
    changes = {"slower": 0.5, "same": 0.0, "faster": -0.5}
    result: dict[str, object] = {"name": "case/a", "status": answer}
    if answer in changes:
        result.update(status="pass", value=1, unit="us")
    if answer in changes and "--baseline-driver" in sys.argv:
        sure = float(option("--max-time")) >= float(needed or 0)
        result.update(verdict=answer if sure else "unsure", change=changes[answer])
    Path(option("--json")).write_text(json.dumps({"schema": 1, "results": [result]}))
    return int(result["status"] in ("fail", "crash") or result.get("verdict") == "slower")


if __name__ == "__main__":
    sys.exit(main())
