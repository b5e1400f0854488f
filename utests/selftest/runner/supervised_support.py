"""What the tests that use supervised_run share."""

import os

import support

FAULTY_SOURCES = support.SOURCE / "utests/selftest/faulty_driver"
CC = os.environ.get("CC", "cc")


def checks_of(result):
    """Each check's status, by its name."""
    checks = [{"name": check} if isinstance(check, str) else check
              for check in result.get("checks", [])]
    return {check["name"]: check.get("status", "pass") for check in checks}


class SupervisedTest(support.RunnerTest):
    runner = [support.BUILD / "supervised_run"]

    def compile_library(self, name, *arguments, **options):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        self.execute(CC, "-shared", "-fPIC", "-o", path, *arguments, **options)
        return path

    def compile_driver(self, name, *flags):
        """A faulty driver with only the layers that these tests need."""
        sources = [FAULTY_SOURCES / file for file in ("icd.c", "sanitizer_faults.c")]
        return self.compile_library(name, "-D_GNU_SOURCE", *flags, *sources, "-ldl")
