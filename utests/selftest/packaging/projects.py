"""Copies of the source tree, and projects that use it, outside the checkout."""

import json
import os
import shutil
from pathlib import Path

import support
from support import SOURCE

SELFTEST = SOURCE / "utests/selftest"
# All that a copy keeps of these folders: the harness is what is packaged, so a few cases will do.
KEPT = {SOURCE / "utests/cases": set(),
        SOURCE / "benchmark/cases": {"workloads", "peak_bandwidth.c", "peak_compute.c"},
        SELFTEST: {"CMakeLists.txt", "support.py", "beignet", "faulty_driver"},
        SELFTEST / "faulty_driver": support.SMALL_FAULTY_DRIVER}


def left_out(folder, names):
    if Path(folder) == SOURCE:
        return [name for name in names if name.startswith(("build", "Testing", "."))]
    return set(names) - KEPT.get(Path(folder), set(names))


class ProjectTest(support.RunnerTest):
    def setUp(self):
        super().setUp()
        self.environment["CMAKE_BUILD_PARALLEL_LEVEL"] = str(os.cpu_count())

    def copy_source(self):
        copy = self.folder / "the source"
        shutil.copytree(SOURCE, copy, ignore=left_out)
        for cases in "utests/cases", "benchmark/cases":
            shutil.copy(SELFTEST / "runner/cases/skipping.c", copy / cases)
        return copy

    def copy_project(self, name, *parts):
        """The project of that name, with files or folders of the other self-tests added."""
        project = self.folder / f"{name} project"
        shutil.copytree(SELFTEST / "packaging" / name, project)
        for part in (SELFTEST / part for part in parts):
            if part.is_dir():
                shutil.copytree(part, project / part.name)
            else:
                shutil.copy(part, project)
        return project

    def build(self, project, *settings, targets=("all",)):
        self.execute("cmake", "-S", project, "-B", project / "build", *settings)
        self.execute("cmake", "--build", project / "build", "--target", *targets)
        return project / "build"

    def ctest_properties(self, folder):
        tests = json.loads(self.execute("ctest", "--show-only=json-v1", cwd=folder))["tests"]
        return {test["name"]: {item["name"]: item["value"] for item in test["properties"]}
                for test in tests}
