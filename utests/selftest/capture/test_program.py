"""case_capture on small programs, and what the runners make of its cases."""

import re
import signal
import struct
import subprocess

import support
from support import BUILD

APPLICATION = BUILD / "selftest_application"
KILLED = 128 + signal.SIGKILL


@support.needs_pocl
class CaptureTest(support.RunnerTest):
    runner = [BUILD / "utest_run", "--cases", "cases"]

    def setUp(self):
        super().setUp()
        self.write("headers/real.h", "typedef float real;\n")
        self.cases = self.folder / "cases"

    def capture(self, *scenes, options=(), program=APPLICATION, **more):
        return self.execute(BUILD / "case_capture", "-o", "cases", *options, "--", program,
                            *scenes, **more)

    def text_of(self, name):
        return (self.cases / f"{name}.case").read_text()

    def saved(self):
        return sorted(path.stem for path in self.cases.glob("*.case"))


class Replays(CaptureTest):
    def test_every_kind_of_launch(self):
        scenes = ["plain", "plain", "aliased", "structs", "images", "svm", "usm", "linked",
                  "cached", "held", "threads", "coarse_svm", "out_of_order"]
        alone = self.execute(APPLICATION, *scenes)
        (self.folder / "binary").unlink()
        text = self.capture(*scenes)
        self.assertEqual(re.sub(r"(?m)^case_capture: .*\n", "", text), alone)
        self.assertNotIn("not captured", text)
        self.assertRegex(text, r"(\d+) of \1 cases replay and pass")
        self.assert_holds(text, "kernel source and data")
        for path in [self.cases, *self.cases.rglob("*")]:
            self.assertEqual(path.stat().st_mode & 0o077, 0, path)
        data = [path.read_bytes() for path in self.cases.glob("data/*")]
        self.assertEqual(len(data), len(set(data)))
        self.assert_holds(self.text_of("add.1"), "application 2 ")
        self.assert_holds(self.text_of("add.2"), "arg arg0\narg arg0 4096 256\narg arg0 4096 256")
        self.assert_holds(self.text_of("follow.1"), "indirect2")
        held = re.search(r"buffer arg0 auto 256 (.*)", self.text_of("add.4"))
        self.assertEqual(struct.unpack_from("2i", (self.cases / held[1]).read_bytes()), (1000, 1))

        (self.folder / "headers/real.h").unlink()
        run = self.run_cases()
        self.assertEqual([name for name in run.names if name.startswith("add/")],
                         [f"add/{number}" for number in range(1, 12)])
        self.assertEqual({name.split("/")[0] for name in run.names},
                         {"add", "doubled", "follow", "scale", "shrink"})
        self.assertEqual(set(run.statuses.values()), {"pass"})
        idle = self.run_cases("*/1", *support.with_faults("skip_work"), status=1)
        self.assertEqual(set(idle.statuses.values()), {"fail"})
        self.assertRegex(idle["add/1"]["message"], "another driver.*Portable Computing Language")

    def test_floats_in_a_struct_have_a_tolerance_and_its_padding_is_ignored(self):
        self.capture("structs")
        text = self.text_of("scale.1")
        name = re.search("expect arg0 (.*)", text)[1]
        self.write("cases/scale.1.case", text.replace(name, "edited"))
        for first, status, shown in [((96.0001, 0, 77), 0, "1 passed"),
                                     ((96.01, 0, 0), 1, "float 0 of arg0, at byte 0, is 96;"),
                                     ((96, 1, 0), 1, "at byte 4, is 0; expected 1")]:
            self.write("cases/edited",
                       struct.pack("fhh", *first) + (self.cases / name).read_bytes()[8:])
            self.assert_holds(self.printed(status=status), shown)

    def test_program_that_loads_opencl_late_keeps_its_status(self):
        self.capture(program=BUILD / "selftest_late_loader", status=42)
        self.assert_holds(self.text_of("late.1"), "global 3\noffset 1\n")
        self.assertEqual(self.run_cases().statuses, {"late/1": "pass"})

    def test_varying_output_is_marked_and_the_rest_is_checked(self):
        self.assert_holds(self.capture("varying"), "stamp/1: marked")
        self.assert_holds(self.text_of("stamp.1"), "expect arg0 varies")
        self.assertEqual(self.run_cases()["stamp/1"]["checks"], ["arg1"])

    def test_benchmarks_restore_their_input_and_show_shares(self):
        self.capture("aliased", "aliased", "structs")
        self.runner = [BUILD / "benchmark_run", "--cases", "cases", "--max-time", "0.1"]
        run = self.run_cases("*/1")
        self.assertTrue(all(result["value"] > 0 for result in run.results))
        self.assertRegex(run.text, r"add +selftest_application +2 .*% +[\d.]+% of ")
        self.assertNotIn("value", self.run_cases("add/1", *support.with_faults("skip_work"),
                                                 status=1)["add/1"])


class Limits(CaptureTest):
    def test_each_names_what_it_leaves_out(self):
        for option, value, count in ("--per-kernel", 2, 2), ("--max-launches", 3, 3), \
                                    ("--max-bytes", 100, 0):
            with self.subTest(option):
                text = self.capture("many", options=[option, value])
                self.assertRegex(text, f"not captured: add, {5 - count} times: .*limit of {option}")
                self.assertEqual(len(self.saved()), count)
                self.execute("rm", "-r", self.cases)

    def test_filter(self):
        self.capture("plain", "structs", options=["--kernel", "sc*"])
        self.assertEqual(self.saved(), ["scale.1"])

    def test_binary_from_an_earlier_run(self):
        self.execute(APPLICATION, "cached")
        self.assertRegex(self.capture("cached"), "not captured: add, 1 time: .* as a binary")

    def test_mistakes(self):
        self.assert_holds(self.capture(program="absent", status=2), "cannot run absent")
        self.assert_holds(self.capture(program="true"), "did not use OpenCL")
        self.assert_holds(self.capture(options=["--max-bytes", "lots"], status=2), "--max-bytes")
        self.write("cases/mine", "kept")
        self.assert_holds(self.capture(status=2), "not empty")


class Disasters(CaptureTest):
    def test_crash_past_the_limits_is_saved_and_replays(self):
        text = self.capture("fatal_addition", options=["--per-kernel", 1],
                            status=128 + signal.SIGSEGV)
        self.assert_holds(text, "add/2: the driver had not finished it")
        self.assertEqual(self.run_cases(status=1).statuses, {"add/1": "pass", "add/2": "crash"})

    def test_hang_is_saved(self):
        command = [BUILD / "case_capture", "-o", "cases", "--driver", support.FAULTY_DRIVER, "--",
                   APPLICATION, "plain"]
        process = self.start(command, {"FAULTY_DRIVER": "hang_on_launch"},
                             stdout=subprocess.DEVNULL)
        support.wait_until(lambda: list(self.cases.glob(".draft-*.add/.text")))
        process.terminate()
        self.assertEqual(process.wait(), 128 + signal.SIGTERM)
        hung = self.run_cases(*support.with_faults("hang_on_launch"), "--timeout", 1, status=1)
        self.assertEqual(hung.statuses, {"add/1": "timeout"})
        self.assert_holds(self.run_cases()["add/1"]["message"], "--write-outputs")

    def test_time_out_kills(self):
        # A child that lived on would keep the output open.
        self.capture("-c", "sleep 600; true", program="sh", options=["--timeout", 1], status=KILLED)

    def test_build_is_saved(self):
        self.capture("fatal_build", status=KILLED)
        self.assert_holds(self.text_of("build.1"), "options -DX")
        self.assertEqual(self.run_cases().statuses, {"build/1": "pass"})


if __name__ == "__main__":
    support.main()
