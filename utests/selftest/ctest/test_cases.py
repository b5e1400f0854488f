"""The cases as tests of CTest: their options, files, devices and verdicts."""

import json
import re
import shlex
from pathlib import Path
from xml.etree import ElementTree

import support

UTEST, BENCHMARK = "own.utest.squares", "own.benchmark.self_timed"
TESTS_FAILED = 8


class CTestTest(support.RunnerTest):
    def configure(self, *settings):
        self.execute("cmake", "-S", Path(__file__).parent / "project", "-B", "build",
                     f"-DPROGRAMS={support.BUILD}", *settings)

    def ctest(self, tests, *arguments, options=(), status=0):
        """Returns each test's verdict, and keeps what was printed in `text`."""
        names = "|".join(f"^{name}$" for name in tests)
        words = " ".join(shlex.quote(str(word)) for word in options)
        self.text = self.execute("ctest", "-V", "-R", names, *arguments, cwd=self.folder / "build",
                                 environment={"CLAFOUTIS_ARGS": words}, status=status)
        verdicts = dict(re.findall(r"Test +#\d+: (\S+) \.+\W+(\w+)", self.text))
        return [verdicts.get(name) for name in tests]


class Options(CTestTest):
    def setUp(self):
        super().setUp()
        self.configure()

    def test_each_runner_takes_the_options_that_it_has(self):
        options = ["--max-time", "1", "-j2", "--threshold=5", "--jobs", "1", "--env",
                   "SELFTEST_FIGURE=7"]
        self.assertEqual(self.ctest([UTEST, BENCHMARK, "utest.vector_add"], options=options),
                         ["Passed"] * 3)
        self.assertRegex(self.text, r"\[Result: 7(\.0+)? GB/s\]")

    def test_saved_cases_are_tests(self):
        self.assertEqual(self.ctest(["saved.utest.saxpy", "saved.benchmark.saxpy"],
                                    options=["--max-time", "0.1"]), ["Passed"] * 2)

    def test_the_quick_set_has_a_label(self):
        self.assertEqual(self.ctest(["quick.set"], "-L", "quick", options=["runtime_device"]),
                         ["Passed"])
        self.assertRegex(self.text, r"--case=set\W+--quick")

    def test_option_reaches_its_own_runner(self):
        self.assertEqual(self.ctest([UTEST, BENCHMARK, "benchmark.vector_add"],
                                    options=["--max-time", "soon"], status=TESTS_FAILED),
                         ["Passed", "Failed", "Failed"])

    def test_unknown_option_is_refused(self):
        self.assertEqual(self.ctest([UTEST, BENCHMARK], options=["--max-tyme", "1"],
                                    status=TESTS_FAILED), ["Failed"] * 2)
        self.assertIn("--max-tyme", self.text)

    def test_each_test_writes_its_own_files(self):
        options = ["--json", self.folder / "run.json", f"--junit={self.folder}/run.xml"]
        self.ctest([UTEST, BENCHMARK], "-j2", options=options)
        for test, name in (UTEST, "squares/256"), (BENCHMARK, "self_timed/rate"):
            path = self.folder / f"run.{test}.json"
            self.assertEqual(support.Run(path).statuses[name], "pass")
            self.assertIn(str(path), self.text)
            self.assertTrue(ElementTree.parse(path.with_suffix(".xml")).findall(".//testcase"))
        self.assertIn('name="self_timed/rate (GB/s)">100<', self.text)


class Verdicts(CTestTest):
    def setUp(self):
        super().setUp()
        self.configure()

    def test_known_faults_alone_are_no_pass(self):
        known = self.write("known.txt", "".join(f"self_timed/{name},Fail\n"
                                                for name in ("rate", "samples", "time")))
        options = ["--env", "SELFTEST_ENDING=fail"]
        self.assertEqual(self.ctest([BENCHMARK], options=options, status=TESTS_FAILED), ["Failed"])
        self.assertEqual(self.ctest([BENCHMARK], options=[*options, "--expect", known]),
                         ["Skipped"])

    def test_lost_feature_fails(self):
        test = "own.utest.skipping"
        self.assertEqual(self.ctest([test]), ["Skipped"])
        options = ["--expect", self.write("passed.txt", "skipping/extension,Pass\n")]
        self.assertEqual(self.ctest([test], options=options, status=TESTS_FAILED), ["Failed"])


class Resources(CTestTest):
    def resource_file(self, kind):
        resources = {"version": {"major": 1, "minor": 0}, "local": [{kind: [{"id": "0_1"}]}]}
        return self.write(f"{kind} devices.json", json.dumps(resources))

    @support.needs_pocl
    def test_device_is_allocated(self):
        self.configure()
        self.ctest([UTEST], "--resource-spec-file", self.resource_file("opencl"),
                   options=support.with_faults("two_devices"))
        self.assertIn("(cpu 0:1)", self.text)

    def test_file_without_opencl(self):
        path = self.resource_file("gpus")
        self.configure()
        for name in path, f"../{path.name}":
            self.assertEqual(self.ctest([UTEST], "--resource-spec-file", name), ["Passed"])
        self.configure(f"-DCTEST_RESOURCE_SPEC_FILE={path}")
        self.assertEqual(self.ctest([UTEST]), ["Passed"])


@support.needs("ninja")
class SeveralConfigurations(CTestTest):
    def test_without_a_choice_one_that_is_built_runs(self):
        self.configure("-G", "Ninja Multi-Config", "-DCMAKE_CONFIGURATION_TYPES=Unbuilt;Release")
        self.assertEqual(self.ctest([UTEST]), ["Passed"])
        self.assertEqual(self.ctest([UTEST], "-C", "release"), ["Passed"])
        self.ctest(["own.utest.cannot_list"], "-C", "Unbuilt", status=TESTS_FAILED)


if __name__ == "__main__":
    support.main()
