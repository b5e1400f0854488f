"""Drivers that go wrong as they start or end, and drivers built for a checker."""

import os
import signal
import subprocess
from pathlib import Path

import support
from supervised_support import CC, SupervisedTest, checks_of
from support import with_faults
from test_isolation import is_running

KINDS = "--utests", "--benchmarks"


@support.needs_pocl
class Lifetime(SupervisedTest):
    def test_abort_on_release_is_a_flake(self):
        for kind in KINDS:
            with self.subTest(kind):
                run = self.run_cases(kind, "plain", *with_faults("abort_once_on_release"),
                                     "--junit", "junit.xml", status=1)
                self.assertEqual((run.statuses, run.results[0]["observed"]),
                                 ({"plain/0": "flake"}, "crash"))
                self.assertIn("releasing the driver", (self.folder / "junit.xml").read_text())
                (self.folder / "aborted").unlink()

    def test_crash_in_an_exit_handler(self):
        for kind in KINDS:
            with self.subTest(kind):
                run = self.run_cases(kind, "plain", *with_faults("crash_at_exit"), status=1)
                self.assertEqual(run.statuses, {"plain/0": "crash"})
                self.assert_holds(run.text, "SIGSEGV", "a worker that runs no case")

    def test_exit_handlers_have_a_time_limit(self):
        run = self.run_cases("plain", *with_faults("hang_at_exit"), "--timeout", "2", status=1)
        self.assertEqual(run.statuses, {"plain/0": "timeout"})

    def test_hang_in_create_context_ends_the_run(self):
        run = self.run_cases("plain", *with_faults("hang_on_create_context"), "--timeout", "0.5",
                             status=1, environment={"SELFTEST_VARIANTS": "1000"})
        self.assertEqual(run.statuses, {"plain/0": "timeout"})
        self.assertFalse(run.about["complete"])
        self.assert_holds(run.text, "hangs before it gives a context: 999 of 1000 were not run")

    def test_killed_supervisor_leaves_nothing(self):
        scratch = self.write("scratch/kept", "").parent
        helpers = self.write("helpers", "")
        process = self.start([*self.runner, "stall", *with_faults("fork_helpers")],
                             {"TMPDIR": str(scratch)}, start_new_session=True)
        support.wait_until(lambda: self.trace() and len(helpers.read_text().split()) == 2)
        started = [self.trace()[0][0], *helpers.read_text().split()]
        self.assertTrue(all(map(is_running, started)))
        os.killpg(process.pid, signal.SIGKILL)
        process.communicate()
        support.wait_until(lambda: not any(map(is_running, started)))
        support.wait_until(lambda: os.listdir(scratch) == ["kept"])


@support.needs_pocl
class Checkers(SupervisedTest):
    def runtime(self, name):
        """The sanitizer's library, to preload into a runner that was built without it."""
        path = subprocess.check_output([CC, f"-print-file-name={name}"], encoding="utf-8").strip()
        if support.SANITIZED or "clang" in CC or not Path(path).is_absolute():
            self.skipTest(f"needs GCC's {name}, and a runner without sanitizers")
        return path

    def test_coverage_is_written_by_every_worker(self):
        driver = self.compile_driver("libcounted.so", "--coverage")
        note_exit = self.write("note_exit.sh", 'rm -f *.gcda; "$@"; ls *.gcda >>counted')
        for arguments, status in (["plain"], 0), (["fail"], 1), (["--benchmarks", "plain"], 0):
            with self.subTest(arguments):
                counted = self.write("counted", "")
                self.printed(*arguments, "--driver", driver, "--wrap", f"sh {note_exit}",
                             status=status)
                # One worker lists the devices, and a failure is tried in two.
                self.assertGreaterEqual(counted.read_text().count("icd.gcda"), 2 + status)

    def test_undefined_behaviour_fails_its_check(self):
        self.runtime("libubsan.so")
        driver = self.compile_driver("libchecked.so", "-fsanitize=undefined")
        self.printed("barrier", "--driver", driver)
        run = self.run_cases("barrier", "plain", "--driver", driver,
                             "--env", "FAULTY_DRIVER=overflow_on_barrier", status=1)
        self.assertEqual(checks_of(run["barrier"]),
                         {"before": "pass", "barrier": "pass", "barrier.checker": "fail",
                          "after": "pass"})
        self.assertIn("signed integer overflow", run["barrier"]["message"])
        self.assertEqual(run["plain/0"]["status"], "pass")

        known = self.write("known.txt", "# format: 2\nbarrier:barrier,Fail\n")
        run = self.run_cases("barrier", "--driver", driver, "--expect", known, status=1,
                             environment={"FAULTY_DRIVER": "overflow_on_barrier",
                                          "SELFTEST_WRONG": "1"})
        self.assertEqual(checks_of(run["barrier"])["barrier.checker"], "fail")

    def test_address_sanitizer(self):
        known = self.write("known_leaks", "leak:libpocl\nleak:libLLVM\nleak:libhwloc\n")
        arguments = ["barrier", "plain", "--env", f"LD_PRELOAD={self.runtime('libasan.so')}",
                     "--driver", self.compile_driver("libchecked.so", "-fsanitize=address")]
        self.environment["LSAN_OPTIONS"] = f"suppressions={known}"
        run = self.run_cases(*arguments, "--env", "FAULTY_DRIVER=read_past_block_on_barrier",
                             status=1)
        self.assertEqual(checks_of(run["barrier"]),
                         {"before": "pass", "barrier": "crash", "after": "pass"})
        self.assertIn("heap-buffer-overflow", run["barrier"]["message"])

        run = self.run_cases(*arguments, "--env", "FAULTY_DRIVER=leak_on_barrier", status=1)
        self.assertEqual(run.statuses, {"barrier": "fail", "plain/0": "pass"})
        self.assertIn("LeakSanitizer: detected memory leaks", run["barrier"]["message"])

    @support.needs("oclgrind")
    def test_oclgrind_fails_the_check_that_overran(self):
        if support.SANITIZED:
            self.skipTest("Oclgrind and AddressSanitizer both want to be loaded first")
        run = self.run_cases("overrun", "plain", "--wrap", "oclgrind --data-races", status=1)
        self.assertEqual(checks_of(run["overrun"]),
                         {"items16": "pass", "items17": "pass", "items17.checker": "fail"})
        self.assertIn("Oclgrind reported: Invalid write of size 4", run["overrun"]["message"])
        self.assertEqual(run["plain/0"]["status"], "pass")


if __name__ == "__main__":
    support.main()
