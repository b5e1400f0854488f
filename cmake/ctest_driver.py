"""Runs one case for CTest, which learns of skips and figures from this script."""

import argparse
import html
import json
import os
import shlex
import subprocess
import sys
import tempfile
from typing import Any, Dict, List

SKIPPED = 77


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--case", required=True)
    parser.add_argument("--label", required=True, choices=["utest", "benchmark"])
    parser.add_argument("--driver", default="", help="CLAFOUTIS_DRIVER overrides it")
    parser.add_argument("--options", default="", help="CLAFOUTIS_ARGS adds to them")
    parser.add_argument("runner", nargs="+")
    return parser.parse_args()


def allocated_device() -> List[str]:
    """CTest's resource "id:0_1,slots:1" is device 0:1; an id cannot hold a colon."""
    allocation = os.environ.get("CTEST_RESOURCE_GROUP_0_OPENCL")
    if not allocation:
        return []
    fields = dict(field.split(":") for field in allocation.split(","))
    return ["--device", fields["id"].replace("_", ":")]


def runner_command(arguments: argparse.Namespace) -> List[str]:
    command = [*arguments.runner, "-n", "-c", arguments.case]
    if arguments.label == "utest":
        command += ["-j", "1"]  # CTest runs the cases side by side
    driver = os.environ.get("CLAFOUTIS_DRIVER") or arguments.driver
    if driver:
        command += ["--driver", driver]
    command += shlex.split(arguments.options) + shlex.split(os.environ.get("CLAFOUTIS_ARGS", ""))
    return command + allocated_device()


def print_measurement(result: Dict[str, Any]) -> None:
    name = html.escape(f"{result['name']} ({result['unit']})")
    print(f'<CTestMeasurement type="numeric/double" name="{name}">'
          f'{result["value"]:.6g}</CTestMeasurement>')


def main() -> int:
    command = runner_command(parse_arguments())
    with tempfile.TemporaryDirectory(prefix="clafoutis-") as folder:
        path = os.path.join(folder, "results.json")
        status = subprocess.call([*command, "--json", path])
        if not os.path.exists(path):
            return status or 2
        with open(path, encoding="utf-8") as file:
            results = json.load(file)["results"]

    for result in results:
        if "value" in result:
            print_measurement(result)
    if status == 0 and all(result["status"] == "skip" for result in results):
        return SKIPPED
    return status


if __name__ == "__main__":
    sys.exit(main())
