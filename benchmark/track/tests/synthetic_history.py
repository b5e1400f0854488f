"""Records a seeded history through benchmark_track, and prints what each command then costs.

    python3 synthetic_history.py build/benchmark_track history.db --runs 2000 --results 500
"""
import argparse
import hashlib
import json
import random
import subprocess
import tempfile
from pathlib import Path
from typing import Any

FIRST_DATE = 1_700_000_000


def make_result(rng: random.Random, index: int, progress: float) -> dict[str, Any]:
    """One series in 25 has a step, and one in 100 breaks near the end."""
    name = f"case_{index // 10}/{2 ** (index % 10 + 10)}"
    if index % 100 == 7 and progress > 0.97:
        return {"name": name, "status": "fail", "message": "out[3] is 0, not 7"}
    seconds = 1e-4 * (1 + index % 17) * rng.gauss(1, 0.03) * (1.3 if rng.random() < 0.05 else 1)
    if index % 25 == 0 and progress > 0.2 + index % 7 / 10:
        seconds *= 1.1
    value = 0.01 / seconds
    return {"name": name, "status": "pass", "value": value, "unit": "GB/s", "seconds": seconds,
            "value_low": value * 0.97, "value_high": value * 1.02, "work": f"{index:016x}"}


def measure(label: str, *command: object) -> None:
    """Prints the CPU time and peak memory; a child of Python would inherit Python's peak."""
    subprocess.run(["/usr/bin/time", "-f", f"{label}: %e s, CPU %U + %S s, %M KiB",
                    *map(str, command)], stdout=subprocess.DEVNULL, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("track", type=Path)
    parser.add_argument("database", type=Path)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--results", type=int, default=500)
    options = parser.parse_args()
    track, database = options.track.resolve(), options.database
    rng = random.Random(1)

    with tempfile.NamedTemporaryFile(suffix=".json") as file:
        for run in range(options.runs):
            results = [make_result(rng, i, run / options.runs) for i in range(options.results)]
            Path(file.name).write_text(json.dumps({"schema": 1, "results": results}))
            record = [track, "record", "--db", database, "--date", str(FIRST_DATE + 3600 * run),
                      "--commit", hashlib.sha1(str(run).encode()).hexdigest(), file.name]
            if run < options.runs - 1:
                subprocess.run(record, stdout=subprocess.DEVNULL, check=True)
            else:
                measure("record", *record)
    measure("changes", track, "changes", "--db", database)
    measure("report", track, "report", "--db", database, "-o", database.with_suffix(".html"))


if __name__ == "__main__":
    main()
