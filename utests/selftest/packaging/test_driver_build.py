"""Clafoutis inside a driver's own build, with CTest aimed at that driver."""

import shutil

import support
from projects import ProjectTest

CASES = ["runner/cases/benchmarks.c", "runner/cases/trace.c", "runner/cases/trace.h",
         "runner/kernels"]


@support.needs("git")
@support.needs_pocl
class DriverBuild(ProjectTest):
    def publish(self, source):
        git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.org"]
        self.execute(*git, "init")
        self.execute(*git, "checkout", "-b", "main")
        self.execute(*git, "add", ".")
        self.execute(*git, "commit", "--no-gpg-sign", "-m", "A release")
        return source.as_uri()

    def check_tests_use_the_driver(self, build):
        ctest = ["ctest", "-R", r"^utest\.read_image_float|^my_run\.utest\.squares"]
        self.assertIn("0 tests failed out of 2", self.execute(*ctest, cwd=build))
        faulty = {"FAULTY_DRIVER": "skip_work", "CLAFOUTIS_ARGS": "--fail-fast"}
        text = self.execute(*ctest, "--output-on-failure", cwd=build, environment=faulty, status=8)
        self.assert_holds(text, "2 tests failed out of 2", "--seed 7")

    def test_fetch_content_then_add_subdirectory(self):
        source = self.copy_source()
        project = self.copy_project("driver", *CASES)
        support.copy_small_faulty_driver(project / "faulty_driver")
        targets = ["faulty_driver", "utest_run", "my_run"]
        # Its programs lie a folder deeper, and ctest must find them without -C.
        generator = ["-G", "Ninja Multi-Config"] if shutil.which("ninja") else []
        build = self.build(project, *generator, f"-DURL={self.publish(source)}", targets=targets)
        shutil.rmtree(source)
        self.check_tests_use_the_driver(build)

        self.build(project, "-DURL=", targets=targets)
        self.check_tests_use_the_driver(build)

        tests = self.ctest_properties(build)
        self.assertEqual([name for name in tests if name.startswith("selftest")], [])
        self.execute("ctest", "-R", "^benchmark", cwd=build, status=8)  # it was never built
        self.assertNotRegex((build / "CMakeCache.txt").read_text(), r"CMAKE_BUILD_TYPE:STRING=\w")


if __name__ == "__main__":
    support.main()
