#!/usr/bin/env -S python3 -IS
"""Stands in for benchmark_run. The "driver" is a text file that holds the answer to give:

    unloadable
    STATUS [at FILE:LINE] [every N]     "every N" passes on all runs but each Nth
    VERDICT [after N]                   "after N" is unsure in a comparison of under N seconds
    STATUS during CALL
    CHECK=STATUS...
"""
import json
import sys
from pathlib import Path


def option(name: str) -> str:
    return sys.argv[sys.argv.index(name) + 1]


def count_run(driver: Path) -> int:
    """How often a driver in this place has been run, this time included."""
    counter = driver.with_name("runs")
    with counter.open("a") as file:
        file.write(".")
    return counter.stat().st_size


def main() -> int:
    if "-la" in sys.argv:
        print("case/a")
        return 0
    driver = Path(option("--driver"))
    answer, *words = driver.read_text().split()
    terms = dict(zip(words[::2], words[1::2]))
    if count_run(driver) % int(terms.get("every", 1)):
        answer = "pass"
    if answer == "unloadable":
        print("no OpenCL device")
        return 2
    changes = {"slower": 0.5, "same": 0.0, "faster": -0.5}
    result: dict[str, object] = {"name": "case/a", "status": answer}
    if "at" in terms:
        result["message"] = f"{terms['at']}: wrong"
    if "during" in terms:
        result["message"] = f"died, during {terms['during']}\nin run {count_run(driver)}"
    if "=" in answer:
        checks = [dict(zip(["name", "status"], word.split("="))) for word in [answer, *words]]
        result.update(status="fail", checks=checks)
    if answer in changes:
        result.update(status="pass", value=1, unit="us")
    if answer in changes and "--baseline-driver" in sys.argv:
        sure = float(option("--max-time")) >= float(terms.get("after", 0))
        result.update(verdict=answer if sure else "unsure", change=changes[answer])
    Path(option("--json")).write_text(json.dumps({"schema": 1, "results": [result]}))
    return int(result["status"] in ("fail", "crash") or result.get("verdict") == "slower")


if __name__ == "__main__":
    sys.exit(main())
