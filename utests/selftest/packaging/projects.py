"""Copies of the source tree, and projects that use it, outside the checkout."""

import json
import os
import shutil

import support
from support import SOURCE

SELFTEST = SOURCE / "utests/selftest"
# The harness is what is packaged, so a few cases stand for all.
KEPT_CASES = ("vector_add", "read_image_float")


def without_most_cases(folder, names):
    """What copytree leaves out."""
    if folder == str(SOURCE / "utests/cases"):
        return names
    if folder == str(SELFTEST):
        return set(names) - {"CMakeLists.txt", "support.py", "beignet"}
    if folder.startswith(str(SOURCE / "benchmark/cases")):
        return [name for name in names if name.endswith(".c") and not name.startswith(KEPT_CASES)]
    if folder == str(SOURCE):
        return [name for name in names if name.startswith(("build", "Testing", "."))]
    return []


class ProjectTest(support.RunnerTest):
    def setUp(self):
        super().setUp()
        self.environment["CMAKE_BUILD_PARALLEL_LEVEL"] = str(os.cpu_count())

    def copy_source(self):
        copy = self.folder / "the source"
        shutil.copytree(SOURCE, copy, ignore=without_most_cases)
        shutil.copy(SELFTEST / "runner/cases/skipping.c", copy / "utests/cases")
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
