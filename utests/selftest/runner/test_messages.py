"""What a failure or a skip says, in a pipe, on a terminal and in the results files."""

import os
import pty
import re
import shlex
import subprocess
from xml.etree import ElementTree

import support
from support import SOURCE


def line_of(phrase):
    lines = (SOURCE / "utests/selftest/runner/cases/failing.c").read_text().splitlines()
    return next(f"failing.c:{at}: " for at, line in enumerate(lines, 1) if phrase in line)


class Messages(support.RunnerTest):
    def test_failures(self):
        run = self.run_cases("failing", status=1)
        self.assertEqual(set(run.statuses.values()), {"fail"})
        for variant, phrases in {
            "assertion": [line_of("OCL_ASSERT(ocl_param"), 'ocl_param("n") == 0', "the number 7"],
            "call": [line_of("OCL_CREATE_BUFFER"), "clCreateBuffer", "CL_INVALID_BUFFER_SIZE"],
            "operand": [line_of("OCL_ASSERT_ERROR"), "CL_INVALID_VALUE"],
            "elements": ["(3, 2)", "expected 0, actual 41", "2 of 20 wrong"],
            "not_a_number": ["index 1", "actual nan"],
            "bytes": ["byte 2", "expected 0x63, actual 0x58"],
            "build": [line_of("ocl_build"), "CL_BUILD_PROGRAM_FAILURE", "not_declared_anywhere",
                      "1 | kernel void broken"],
            "missing_file": [line_of("no_such_kernel"), "no_such_kernel.cl"],
            "thread": ["failed on another thread"],
        }.items():
            with self.subTest(variant):
                self.assert_holds(run[f"failing/{variant}"]["message"], *phrases)
                self.assert_holds(run.text, *phrases)

    def test_long_source_is_shown_around_its_error(self):
        message = self.run_cases("failing/long_build", status=1).results[0]["message"]
        self.assert_holds(message, "299 | constant int line_299", "300 | constant int line_300")
        self.assertNotIn("line_200", message)

    def test_poison_tolerance_launch_and_argument(self):
        result = self.run_cases("failing/unwritten", status=1).results[0]
        messages = {check["name"]: check["message"] for check in result["checks"]}
        for name in "integer", "narrow", "real", "bytes":
            self.assert_holds(messages[name], "never written",
                              "launch: kernel selftest_squares, global size 6, local size 1")
        self.assertNotIn("never written", messages["written"])
        self.assertIn("expected 1 within 0.25", messages["real"])
        self.assertIn('clSetKernelArg(kernel "selftest_squares", 5, 3,', messages["argument"])

    def test_each_failure_names_one_clause(self):
        run = self.run_cases("failing/assertion", "failing/operand", status=1)
        self.assertEqual([re.findall("specification: (.*)", run[f"failing/{name}"]["message"])
                          for name in ("assertion", "operand")],
                         [["Sections of Failing"], ["a clause"]])

    def test_each_shipped_case_has_a_clause(self):
        files = [*SOURCE.glob("utests/cases/*/*.c"), *SOURCE.glob("benchmark/cases/workloads/*.c")]
        self.assertGreater(len(files), 100)
        self.assertEqual([file.name for file in files if "OCL_CLAUSE(" not in file.read_text()], [])

    def test_command_reproduces_the_failure(self):
        run = self.run_cases("failing/assertion", "--param", "n=5", "--seed", "77",
                             "--env", "SELFTEST_COLOUR=sky 'blue' $(x)", status=1)
        self.assertIn(run.results[0]["command"], run.text)
        self.runner = shlex.split(run.results[0]["command"])
        again = self.run_cases(status=1)
        self.assertEqual((again.statuses, again.about["seed"]), (run.statuses, 77))
        self.assertEqual(again.about["driver"], run.about["driver"])

    def test_skips_give_their_reason(self):
        run = self.run_cases("skipping")
        self.assertEqual(set(run.statuses.values()), {"skip"})
        for variant, phrase in {"version": "9.9", "extension": "cl_no_such_extension",
                                "format": "format", "image_size": "image", "memory": "memory",
                                "local_memory": "local memory", "group_size": "group"}.items():
            self.assertIn(phrase, run[f"skipping/{variant}"]["message"])
        self.assertIn("nothing was tested", run.text)
        self.assertNotIn("[SUCCESS]", run.text)

    def test_what_a_case_made_is_released(self):
        self.assertEqual(self.run_cases("clean_up").statuses,
                         {"clean_up/leave": "skip", "clean_up/look": "pass"})

    def test_kernel_path_comes_first(self):
        self.printed("squares/256")
        kernel = "kernel void selftest_squares(global uint *out) { out[get_global_id(0)] = 7; }"
        folder = self.write("mine/selftest_squares.cl", kernel).parent
        text = self.printed("squares/256", environment={"OCL_KERNEL_PATH": str(folder)}, status=1)
        self.assertIn("actual 7", text)


class Console(support.RunnerTest):
    cases = ["environment", "failing/assertion", "skipping/version"]

    def on_terminal(self, environment):
        ours, theirs = pty.openpty()
        process = self.start([*self.runner, *self.cases], {"TERM": "xterm", **environment},
                             stdout=theirs)
        os.close(theirs)
        shown = b""
        with open(ours, "rb", buffering=0) as terminal:
            try:
                while piece := terminal.read(4096):
                    shown += piece
            except OSError:  # how Linux reports the end of a terminal's output
                pass
        self.assertEqual(process.wait(), 1)
        return shown.decode()

    def test_pipe_gets_plain_lines(self):
        text = self.printed(*self.cases, status=1)
        self.assertRegex(text, r"(?m)^environment +\[SUCCESS\]$")
        self.assertRegex(text, r"(?m)^failing/assertion +\[FAILED\]$")
        self.assertRegex(text.splitlines()[-1], "1 passed, 1 failed, 1 skipped")
        self.assertIn("said before failing", text)
        self.assertNotIn("colour=", text)
        self.assertNotIn("\033", text)

    def test_verbose_shows_passing_output(self):
        text = self.printed("environment", "-v", "--env", "SELFTEST_COLOUR=red")
        self.assertIn("colour=red", text)

    def test_terminal_gets_progress_colour_and_columns(self):
        shown = self.on_terminal({})
        self.assertIn("[1/3]", shown)
        self.assertRegex(shown, r"\033\[[\d;]+m\[SUCCESS\]")
        lines = re.split("[\r\n]", re.sub(r"\033\[[\d;]*\w", "", shown))
        markers = [re.search(r"\[[A-Z]+\]", line) for line in lines]
        self.assertEqual([marker.start() for marker in markers if marker], [21] * 3)

    def test_no_color(self):
        self.assertNotRegex(self.on_terminal({"NO_COLOR": "1"}), r"\033\[[\d;]*m")


class Files(support.RunnerTest):
    def test_json_describes_the_run(self):
        about = self.run_cases("environment", "--seed", "4").about
        self.assertEqual((about["schema"], about["seed"], about["complete"]), (1, 4, True))
        self.assertIn("environment --seed 4", about["command"])
        self.assertTrue(about["devices"][0]["name"] and about["driver"]["fingerprint"])
        self.assertGreater(about["host"]["cores"], 0)
        self.assertEqual(list(self.folder.glob("results.json?*")), [])

    def test_json_on_standard_output_is_alone_there(self):
        text = self.printed("environment", "--json", "-", stderr=subprocess.DEVNULL)
        self.assertEqual(support.Run(self.write("out.json", text)).names, ["environment"])

    def test_unwritable_output_is_refused_before_anything_runs(self):
        for flag in "--json", "--junit", "--write-expectations":
            self.assert_refused(["traced", flag, "absent/file"], "absent/file")
        self.assertEqual(self.trace(), [])

    def test_usage_error_leaves_earlier_results(self):
        earlier = self.write("results.json", "precious")
        self.assert_refused(["traced", "--json", earlier, "--device", "9:9"], "9:9")
        self.assertEqual(earlier.read_text(), "precious")

    def test_junit_counts_and_kinds(self):
        self.printed("environment", "failing/assertion", "fatal/abort", "skipping/version",
                     "--junit", "out.xml", status=1)
        suite = ElementTree.parse(self.folder / "out.xml").getroot()[0]
        self.assertEqual([suite.get(count) for count in ("tests", "failures", "errors", "skipped")],
                         ["4", "1", "1", "1"])
        self.assertEqual({case.get("name"): [part.tag for part in case]
                          for case in suite.iter("testcase")},
                         {"environment": ["system-out"],
                          "failing/assertion": ["failure", "system-out"],
                          "fatal/abort": ["error"], "skipping/version": ["skipped"]})

    @support.needs_pocl
    def test_any_bytes_stay_text(self):
        run = self.run_cases("failing/bad_bytes", *support.with_faults("garbage_names"),
                             "--junit", "out.xml", "--write-expectations", "known.txt", status=1)
        junit = ElementTree.parse(self.folder / "out.xml")
        for output in run.results[0]["output"], junit.findtext(".//system-out"), run.text:
            self.assert_holds(output, '<a b="c">&amp; ]]>', r"\xff\xfe", "café", "after the zero")
            self.assertNotIn("\033", output)
        self.assertIn("<script>", junit.getroot()[0].attrib["name"])
        self.printed("failing/bad_bytes", "--expect", "known.txt")


if __name__ == "__main__":
    support.main()
