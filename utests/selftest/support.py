"""What the end-to-end tests share: a scratch folder, and running a runner in it."""

import ctypes.util
import functools
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from typing import Sequence

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("CLAFOUTIS_BUILD", SOURCE / "build")).resolve()
FAULTY_DRIVER = BUILD / "libfaulty_driver.so"
# Enough of its source for the faults skip_work and slowdown, and quick to compile.
SMALL_FAULTY_DRIVER = {"CMakeLists.txt", "icd.c", "fault.c", "fault.h", "commands.h",
                       "skipped_work.c", "slowdown.c"}
POCL_ICD = Path("/etc/OpenCL/vendors/pocl.icd")
HAS_POCL = bool(ctypes.util.find_library("pocl"))
SANITIZED = "CLAFOUTIS_SANITIZE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text()
# Only a test that is failing waits this long.
PATIENCE = 600
SKIPPED = 77

needs_pocl = unittest.skipUnless(HAS_POCL, "the faulty driver needs PoCL")


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return unittest.skipIf(missing, f"not installed: {', '.join(missing)}")


def with_faults(faults):
    return ["--driver", FAULTY_DRIVER, "--env", f"FAULTY_DRIVER={faults}"]


def copy_small_faulty_driver(folder):
    folder.mkdir(exist_ok=True)
    for name in SMALL_FAULTY_DRIVER:
        shutil.copy(SOURCE / "utests/selftest/faulty_driver" / name, folder)


@functools.lru_cache(maxsize=None)
def shared_kernel_cache():
    """The variable that gives PoCL the suite's own cache, or nothing.

    A runner would start an empty cache for each fault, but all of them leave PoCL's compiler alone.
    """
    real = os.environ.get("FAULTY_DRIVER_REAL")
    command = [BUILD / "selftest_run", "-v", "kernel_cache", *(["--driver", real] if real else [])]
    if not command[0].exists():
        return {}
    found = re.search("cache=(/.*)", subprocess.run(command, capture_output=True, text=True).stdout)
    return {"POCL_CACHE_DIR": found[1]} if found and Path(found[1]).is_dir() else {}


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("the condition never came true")
        time.sleep(0.01)


class Run:
    """A results file, and what the runner printed."""

    def __init__(self, path, text=""):
        self.text = text
        self.about = json.loads(Path(path).read_text(encoding="utf-8"))
        self.results = self.about["results"]
        self.names = [result["name"] for result in self.results]
        self.statuses = {result["name"]: result["status"] for result in self.results}

    def __getitem__(self, name):
        return self.results[self.names.index(name)]


class RunnerTest(unittest.TestCase):
    runner: Sequence[object] = [BUILD / "selftest_run"]
    maxDiff = None

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="clafoutis-selftest-"))
        self.addCleanup(shutil.rmtree, self.folder)
        steering = ("CL_", "CLAFOUTIS_", "CTEST_", "NO_COLOR", "OCL_KERNEL_PATH", "OCL_STRICT_")
        self.environment = {name: value for name, value in os.environ.items()
                            if not name.startswith(steering)}
        self.environment.update(shared_kernel_cache())
        self.environment["SELFTEST_FOLDER"] = str(self.folder)
        # The tests want to see crashes as they are, and LLVM replaces the signal stack.
        self.environment.setdefault("ASAN_OPTIONS", "handle_segv=0:use_sigaltstack=0")
        if SANITIZED:
            # PoCL leaks whenever it compiles.
            leaks = self.write("pocl.supp", "leak:libpocl\nleak:libLLVM\nleak:libclang-cpp\n")
            self.environment["LSAN_OPTIONS"] = f"suppressions={leaks}:print_suppressions=0"
        # Each further driver slows every worker's start, and may have faults of its own.
        if POCL_ICD.exists():
            vendors = self.write("vendors/pocl.icd", POCL_ICD.read_text()).parent
            self.environment.setdefault("OCL_ICD_VENDORS", f"{vendors}/")

    def write(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return path

    def start(self, command, environment=None, **options):
        options = {"cwd": self.folder, "stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE,
                   "stderr": subprocess.STDOUT, "encoding": "utf-8", **options}
        process = subprocess.Popen([str(word) for word in command],
                                   env={**self.environment, **(environment or {})}, **options)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def execute(self, *command, status=0, environment=None, **options):
        """Checks the exit status, and returns what was printed."""
        if SANITIZED and status == 2:
            # A refusal ends the program, so it frees nothing.
            environment = {"LSAN_OPTIONS": "detect_leaks=0", **(environment or {})}
        process = self.start(command, environment, **options)
        text = process.communicate(timeout=PATIENCE)[0]
        self.assertEqual(process.returncode, status, f"{process.args}\n{text[-8000:]}")
        return text

    def printed(self, *arguments, **options):
        return self.execute(*self.runner, *arguments, **options)

    def listed(self, *arguments, **options):
        return self.printed(*arguments, **options).splitlines()

    def run_cases(self, *arguments, **options):
        text = self.printed(*arguments, "--json", "results.json", **options)
        return Run(self.folder / "results.json", text)

    def assert_refused(self, arguments, *phrases, **options):
        text = self.printed(*arguments, status=2, **options)
        self.assert_holds(text, *phrases)
        self.assertNotIn("[SUCCESS]", text)

    def assert_holds(self, text, *phrases):
        for phrase in phrases:
            self.assertIn(str(phrase), text)

    def trace(self):
        """The lines that the cases left, each as [process, word, random number]."""
        path = self.folder / "trace"
        lines = path.read_text().splitlines() if path.exists() else []
        return [line.split(" ") for line in lines]

    def traced_words(self):
        return [word for _, word, _ in self.trace()]


def main():
    result = unittest.main(exit=False, verbosity=2).result
    if not result.wasSuccessful() or not result.testsRun + len(result.skipped):
        sys.exit(1)
    sys.exit(SKIPPED if len(result.skipped) >= result.testsRun else 0)
