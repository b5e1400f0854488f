"""The runner outlives whatever a case or a driver does, and leaves no process behind."""

import os
import signal
from pathlib import Path

import support
from support import Run, with_faults

# Long enough for a worker to start on a busy machine.
TIMEOUT = ["--timeout", "3"]


def is_running(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rsplit(") ", 1)[1][0] != "Z"
    except OSError:
        return False


class IsolationTest(support.RunnerTest):
    def survivors(self):
        self.assertTrue(self.trace())
        return [word for process, word, _ in self.trace() if is_running(process)]


class Endings(IsolationTest):
    def test_each_death_is_named_and_the_run_goes_on(self):
        run = self.run_cases("fatal", "traced/a", status=1)
        for variant, phrase in {"segfault": "SIGSEGV", "abort": "SIGABRT", "exit_0": "exit(0)",
                                "killed": "SIGKILL"}.items():
            self.assertEqual(run[f"fatal/{variant}"]["status"], "crash")
            self.assertIn(phrase, run[f"fatal/{variant}"]["message"])
        self.assertIn("last words", run["fatal/segfault"]["output"])
        self.assertIn("last words", run["fatal/exit_0"]["output"])
        self.assertEqual(run["traced/a"]["status"], "pass")

    def test_hang_is_killed_with_its_children(self):
        run = self.run_cases("unending/stubborn", *TIMEOUT, status=1)
        self.assertEqual(run.statuses, {"unending/stubborn": "timeout"})
        self.assertIn("last words", run.text)
        self.assertEqual(self.survivors(), [])

    def test_endless_output_is_ended(self):
        run = self.run_cases("unending/chatter", *TIMEOUT, status=1)
        self.assertRegex(run.results[0]["message"], "timed out|flooded")
        self.assertLess(len(run.text), 1 << 20)

    def test_flood_keeps_its_start_and_end(self):
        run = self.run_cases("flood", status=1)
        self.assertEqual(run.statuses, {"flood/fails": "fail", "flood/passes": "pass"})
        self.assert_holds(run["flood/fails"]["output"], "start of the flood", "left out",
                          "end of the flood")
        self.assertLess(len(run.text) + (self.folder / "results.json").stat().st_size, 1 << 20)

    def test_child_holds_up_nothing(self):
        self.assertEqual(self.run_cases("parent", status=1).statuses,
                         {"parent/passes": "pass", "parent/crashes": "crash"})
        self.assertEqual(self.survivors(), [])

    def test_heap_corruption_is_called_that(self):
        run = self.run_cases("heap", "traced/a", status=1)
        self.assertIn("heap corruption", run["heap/guarded"]["message"])
        if not support.SANITIZED:  # AddressSanitizer ends it first
            self.assertIn("heap corruption", run["heap/malloc"]["message"])
        self.assertEqual(run["traced/a"]["status"], "pass")

    def test_late_damage_is_blamed_on_its_cause(self):
        run = self.run_cases("environment", "latent", status=1)
        self.assertEqual(run.statuses, {"environment": "pass", "latent/culprit": "crash",
                                        "latent/victim": "pass"})

    def test_passing_cases_share_a_worker(self):
        self.printed("traced/[a-c]")
        self.assertEqual(len({process for process, _, _ in self.trace()}), 1)

    def test_a_worker_outlives_only_a_known_failure_of_a_harmless_variant(self):
        known = "".join(f"wrong/{name},Fail\n" for name in ("harmless", "unnamed", "plain", "last"))
        self.run_cases("wrong", "--expect", self.write("known.txt", known))
        harmless, unnamed, plain, last = [process for process, _, _ in self.trace()]
        self.assertEqual(harmless, unnamed)
        self.assertEqual(len({unnamed, plain, last}), 3)

    @support.needs_pocl
    def test_a_worker_that_outlives_a_failure_still_releases_the_driver(self):
        known = self.write("known.txt", "wrong/harmless,Fail\n")
        run = self.run_cases("wrong/harmless", "traced/a", *with_faults("abort_once_on_release"),
                             "--expect", known, status=1)
        self.assertEqual(run["traced/a"]["status"], "flake")
        (self.folder / "aborted").unlink()
        run = self.run_cases("wrong/harmless", *with_faults("abort_once_on_release"),
                             "--expect", known, status=1)
        self.assertIn("releasing the driver", run.text)

    def test_a_new_failure_of_a_harmless_variant_is_tried_in_a_fresh_worker(self):
        self.run_cases("wrong/harmless", status=1)
        self.assertEqual(len({process for process, _, _ in self.trace()}), 2)

    @support.needs_pocl
    def test_driver_that_crashes(self):
        run = self.run_cases("squares", "traced/a", *with_faults("crash_on_launch"), status=1)
        self.assertEqual(run.statuses, {"squares/256": "crash", "traced/a": "pass"})


class Placement(IsolationTest):
    def test_in_process(self):
        process = self.start([*self.runner, "--in-process", "failing/call", "traced/a"])
        self.assertIn("1 passed, 1 failed", process.communicate()[0])
        self.assertEqual((process.returncode, self.trace()[0][0]), (1, str(process.pid)))

    def test_exit_in_process_is_no_success(self):
        self.assertIn("exit", self.printed("--in-process", "fatal/exit_0", status=1))

    def test_wrap(self):
        run = self.run_cases("environment", "--wrap", "env 'SELFTEST_COLOUR=dark red'")
        self.assertEqual(run["environment"]["output"], "colour=dark red\n")

    def test_what_a_wrapper_finds_at_exit_is_blamed_on_its_cause(self):
        checker = self.write("checker.sh", 'rm -f trace; "$@"; test ! -e trace || exit 9')
        run = self.run_cases("environment", "traced/a", "--wrap", f"sh {checker}", status=1)
        self.assertEqual(run.statuses, {"environment": "pass", "traced/a": "crash"})
        self.assertIn("status 9", run["traced/a"]["message"])

    def test_missing_wrapper(self):
        self.assert_refused(["traced", "--wrap", "no-such-wrapper"], "no-such-wrapper")


class Interruption(IsolationTest):
    def interrupt(self, number, *arguments):
        scratch = self.folder / "scratch"
        scratch.mkdir()
        process = self.start([*self.runner, *arguments, "--json", "results.json"],
                             {"TMPDIR": str(scratch)}, start_new_session=True)
        support.wait_until(lambda: "hanging" in self.traced_words())
        os.killpg(process.pid, number)
        process.communicate(timeout=support.PATIENCE)
        self.assertEqual(process.returncode, -number)

    def check_orderly_end(self, number):
        self.interrupt(number, "traced/[ab]", "unending/stubborn")
        run = Run(self.folder / "results.json")
        self.assertEqual(run.statuses, {"traced/a": "pass", "traced/b": "pass"})
        self.assertFalse(run.about["complete"])
        self.assertEqual(self.survivors(), [])
        self.assertEqual(list((self.folder / "scratch").iterdir()), [])

    def test_ctrl_c(self):
        self.check_orderly_end(signal.SIGINT)

    def test_termination(self):
        self.check_orderly_end(signal.SIGTERM)

    def test_resume_after_ctrl_c_runs_the_rest(self):
        cases = ["traced/[ab]", "unending/once"]
        self.interrupt(signal.SIGINT, *cases)
        run = self.run_cases(*cases, "--resume")
        self.assertEqual(list(run.statuses.values()), ["pass"] * 3)
        self.assertEqual(self.traced_words(), ["a", "b", "hanging"])

    def test_resume_after_the_machine_went_down_passes_over_the_culprit(self):
        cases = ["traced/a", "unending/once", "wrap_up"]
        self.interrupt(signal.SIGKILL, *cases)
        support.wait_until(lambda: not self.survivors())
        with open(self.folder / "results.json.journal", "a") as journal:
            journal.write('{"done": 2, "resu')
        self.assert_refused(["traced", "--resume", "--json", "results.json"], "other cases")
        for option in "--expect", "--flakes":
            other = [option, self.write("other.txt", "traced/a,Fail\n")]
            self.assert_refused([*cases, *other, "--resume", "--json", "results.json"],
                                "other expectations")
        run = self.run_cases(*cases, "--resume", status=1)
        self.assertEqual(run.statuses,
                         {"traced/a": "pass", "unending/once": "crash", "wrap_up": "pass"})
        self.assertEqual(self.traced_words(), ["a", "hanging", "wrap_up"])


if __name__ == "__main__":
    support.main()
