"""Runs one case for CTest, which learns of skips and figures from this script."""

import argparse
import html
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Dict, List, Tuple

COULD_NOT_RUN = 2
SKIPPED = 77
# A line of --help, such as "  -j, --jobs N   worker processes".
OPTION_LINE = re.compile(r"^ +(?:(-\w), )?(--[\w-]+)( \S)?", re.MULTILINE)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prefix", required=True, help="the test's name is PREFIX.CASE")
    parser.add_argument("--case", required=True)
    parser.add_argument("--quick", action="store_true", help="run the quick set, not that case")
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


def other_runner(arguments: argparse.Namespace) -> List[str]:
    """The runner of the benchmarks for a utest, and the reverse."""
    label = "benchmark" if arguments.label == "utest" else "utest"
    program, *mode = arguments.runner
    return [program, f"--{label}s"] if mode else [str(Path(program).with_name(f"{label}_run"))]


def options_of(runner: List[str]) -> Dict[str, Tuple[str, bool]]:
    """For each long option, its short form and whether it takes a value."""
    if not os.path.exists(runner[0]):
        return {}
    text = subprocess.run([*runner, "--help"], stdout=subprocess.PIPE, encoding="utf-8").stdout
    return {name: (short, bool(value)) for short, name, value in OPTION_LINE.findall(text)}


def user_options(arguments: argparse.Namespace) -> Tuple[argparse.Namespace, List[str]]:
    """The files that the user asked for, and the user's other options that this runner has.

    One list serves both runners. An option that neither has stays, for the runner to refuse.
    """
    try:
        words = shlex.split(arguments.options) + shlex.split(os.environ.get("CLAFOUTIS_ARGS", ""))
    except ValueError as error:
        sys.exit(f"CLAFOUTIS_ARGS: {error}")
    parser = argparse.ArgumentParser("CLAFOUTIS_ARGS", usage=argparse.SUPPRESS, add_help=False,
                                     allow_abbrev=False)
    parser.add_argument("--json")
    parser.add_argument("--junit")
    if words:
        own = options_of(arguments.runner)
        for name, (short, takes_value) in options_of(other_runner(arguments)).items():
            if name not in own:
                parser.add_argument(*filter(None, [short, name]),
                                    action="store" if takes_value else "store_true")
    return parser.parse_known_args(words)


def runner_command(arguments: argparse.Namespace, options: List[str]) -> List[str]:
    selection = ["--quick"] if arguments.quick else ["-n", "-c", arguments.case]
    command = [*arguments.runner, *selection]
    if arguments.label == "utest":
        command += ["-j", "1"]  # CTest runs the cases side by side
    driver = os.environ.get("CLAFOUTIS_DRIVER") or arguments.driver
    if driver:
        command += ["--driver", driver]
    return command + options + allocated_device()


def file_for_test(asked: str, test: str) -> str:
    """Tests would overwrite each other's results, so NAME.json becomes NAME.TEST.json."""
    if asked == "-":
        return asked
    stem, extension = os.path.splitext(os.path.abspath(asked))
    path = f"{stem}.{test}{extension}"
    print(f"Results go to {path}", flush=True)
    return path


def print_measurement(result: Dict[str, Any]) -> None:
    name = html.escape(f"{result['name']} ({result['unit']})")
    print(f'<CTestMeasurement type="numeric/double" name="{name}">'
          f'{result["value"]:.6g}</CTestMeasurement>')


def main() -> int:
    arguments = parse_arguments()
    files, options = user_options(arguments)
    test = f"{arguments.prefix}.{arguments.case}"
    command = runner_command(arguments, options)
    if files.junit:
        command += ["--junit", file_for_test(files.junit, test)]

    with tempfile.TemporaryDirectory(prefix="clafoutis-") as folder:
        kept = files.json and files.json != "-"
        path = file_for_test(files.json, test) if kept else os.path.join(folder, "results.json")
        status = subprocess.call([*command, "--json", path])
        if status not in (0, 1) or not os.path.exists(path):
            return COULD_NOT_RUN
        text = Path(path).read_text(encoding="utf-8")
    if files.json == "-":
        print(text)

    results = json.loads(text)["results"]
    for result in results:
        if "value" in result:
            print_measurement(result)
    passed = any(result["status"] in ("pass", "unexpected_pass") for result in results)
    return SKIPPED if status == 0 and not passed else status


if __name__ == "__main__":
    sys.exit(main())
