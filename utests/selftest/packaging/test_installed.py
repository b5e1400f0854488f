"""From a fresh checkout to an installed package, and a team's own cases against that."""

import shutil
from xml.etree import ElementTree

import support
from projects import ProjectTest

CASES = ["runner/cases/benchmarks.c", "runner/cases/skipping.c", "runner/cases/trace.c",
         "runner/cases/trace.h", "runner/kernels"]
SHIPPED_KERNEL = """#include "utests/utest_helper.h"
static void shipped(void) { OCL_ASSERT(ocl_kernel_path("vector_add.cl")); }
OCL_SIMPLE_CASE(shipped, "Finds a kernel of Clafoutis's own.")
"""
FIGURE = r"\[Result: [\d.]+ \S+\] +\[SUCCESS\]"


class Installed(ProjectTest):
    def test_checkout_to_package(self):
        source, prefix = self.copy_source(), self.folder / "moved prefix"
        self.check_start_up(source)
        self.execute("cmake", "--install", source / "build", "--prefix", self.folder / "prefix")
        (self.folder / "prefix").rename(prefix)
        has_cpack = shutil.which("dpkg-shlibdeps") and shutil.which("file")
        if has_cpack:
            self.execute("cpack", "-B", self.folder / "package", cwd=source / "build")
        shutil.rmtree(source)

        checks = [self.check_programs, self.check_completion, self.check_own_cases]
        checks += [self.check_cpp_project] if shutil.which("c++") else []
        checks += [self.check_deb] if has_cpack else []
        for check in checks:
            with self.subTest(check.__name__):
                check(prefix)

    def check_start_up(self, source):
        self.assertIn("Nothing is built", self.execute("ctest", cwd=source, status=8))
        plain = {"CXX": "false", "CMAKE_BUILD_TYPE": "Debug"}
        text = self.execute(source / "run.sh", "benchmark", "-c", "vector_add/4096",
                            "--json", "here.json", environment=plain)
        self.assertRegex(text, FIGURE)
        self.assertTrue((self.folder / "here.json").exists())
        text = self.execute(source / "run.sh", "test", "-R", "skipping|beignet", environment=plain)
        self.assertRegex(text, r"utest\.skipping \.+\W+Skipped")
        self.assertRegex(text, r"selftest\.beignet_names \.+ +Passed")
        self.assertIn("benchmark.vector_add", self.ctest_properties(source))

    def check_programs(self, prefix):
        (self.folder / "link").unlink(missing_ok=True)
        (self.folder / "link").symlink_to(prefix / "bin/benchmark_run")
        self.assertRegex(self.execute(self.folder / "link", "vector_add/4096"), FIGURE)
        for shipped in support.SOURCE.glob("utests/expectations/*"):
            self.assertTrue((prefix / "share/clafoutis/expectations" / shipped.name).exists())
        for program, option in [("utest_run", "shard"), ("benchmark_track", "good"),
                                ("case_capture", "timeout")]:
            self.execute(prefix / "bin" / program, "--version")
            page = next(prefix.glob(f"share/man/man1/{program}.1"))
            self.assertIn(rf".B \-\-{option}", page.read_text())
        text = self.execute(prefix / "bin/case_capture", "-o", f"{prefix.name} cases", "--",
                            support.BUILD / "selftest_late_loader", status=42)
        self.assertIn("1 of 1 cases replay", text)

    def check_deb(self, _):
        package = next(self.folder.glob("package/clafoutis_*.deb"))
        self.assert_holds(self.execute("dpkg-deb", "--field", package, "Depends"),
                          "libjansson", "libopencl", "libsqlite3")
        self.execute("dpkg-deb", "--extract", package, "root")
        self.check_programs(self.folder / "root/usr")

    def check_completion(self, prefix):
        script = 'source "$1"; shift; _clafoutis_runner "$@"; echo "${COMPREPLY[@]}"'
        bash = ["bash", "-c", script, "bash",
                prefix / "share/bash-completion/completions/utest_run", prefix / "bin/utest_run"]
        for previous, word, expected in [("-c", "ski", "skipping"),
                                         ("utest_run", "skipping/v", "skipping/version"),
                                         ("-a", "--shu", "--shuffle"), ("--json", "ski", "")]:
            self.assertEqual(self.execute(*bash, word, previous).strip(), expected)
        bash[2] = script.replace("_runner", "_capture")
        bash[4:] = [prefix / "share/bash-completion/completions/case_capture",
                    prefix / "bin/case_capture"]
        self.assertEqual(self.execute(*bash, "--per", "case_capture").strip(), "--per-kernel")

    def check_own_cases(self, prefix):
        project = self.copy_project("installed", *CASES)
        (project / "shipped.c").write_text(SHIPPED_KERNEL)
        build = self.build(project, f"-DCMAKE_PREFIX_PATH={prefix}", "-DLANGUAGE=C")
        self.check_ctest(build)
        self.execute("cmake", "--install", build, "--prefix", self.folder / "own")
        shutil.rmtree(project)
        self.assertIn("1 passed", self.execute(self.folder / "own/bin/my_run", "squares"))

    def check_ctest(self, build):
        self.assertEqual({name: (test["LABELS"], test.get("RUN_SERIAL", False))
                          for name, test in self.ctest_properties(build).items()},
                         {"my_run.utest.skipping": (["utest"], False),
                          "my_run.utest.shipped": (["utest"], False),
                          "my_run.utest.squares": (["utest"], False),
                          "my_run.benchmark.self_timed": (["benchmark"], True),
                          "my_run.benchmark.squares": (["benchmark"], True),
                          "my_run.benchmark.unmeasured": (["benchmark"], True)})
        self.execute("ctest", "-T", "Test", "-E", r"benchmark\.squares", cwd=build, status=8)
        report = ElementTree.parse(next(build.glob("Testing/*/Test.xml")))
        self.assertEqual({test.findtext("Name"): test.get("Status")
                          for test in report.iterfind("Testing/Test")},
                         {"my_run.utest.skipping": "notrun", "my_run.utest.squares": "passed",
                          "my_run.utest.shipped": "passed", "my_run.benchmark.self_timed": "passed",
                          "my_run.benchmark.unmeasured": "failed"})
        figure = ".//NamedMeasurement[@name='self_timed/rate (GB/s)']/Value"
        self.assertEqual(report.findtext(figure), "100")

    def check_cpp_project(self, prefix):
        project = self.copy_project("installed", "beignet/programs.cpp", "beignet/kernels")
        runner = self.build(project, f"-DCMAKE_PREFIX_PATH={prefix}", "-DLANGUAGE=CXX") / "my_run"
        self.assertIn("1 passed", self.execute(runner, "-c", "legacy_create"))
        self.assertRegex(self.execute(runner, "-c", "benchmark_legacy_scale"), FIGURE)


if __name__ == "__main__":
    support.main()
