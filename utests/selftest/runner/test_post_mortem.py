"""What a crash or a hang says about where it happened."""

import platform
import unittest

import support
from support import SOURCE, needs, needs_pocl


def line_of(phrase):
    lines = (SOURCE / "utests/selftest/runner/cases/post_mortem.c").read_text().splitlines()
    return next(f"post_mortem.c:{at}" for at, line in enumerate(lines, 1) if phrase in line)


@unittest.skipUnless(platform.machine() in ("x86_64", "aarch64"), "no backtraces on this processor")
class PostMortem(support.RunnerTest):
    def crash(self, name, *arguments):
        """The message's first line, and the whole result."""
        result = self.run_cases(name, *arguments, status=1)[name]
        self.assertEqual(result["status"], "crash")
        first = result["message"].splitlines()[0]
        self.assertNotIn("0x", first)
        return first, result

    def test_own_crash_shows_the_line_and_what_was_tried(self):
        first, result = self.crash("crashing/own_code")
        self.assert_holds(first, "SIGSEGV", "in the test's own code (write_to_nowhere)")
        self.assertRegex(result["message"], rf"\nafter \S*{line_of('the last line passed')}\n")
        self.assert_holds(result["message"], "while trying: the number 7", "the case's thread")

    @needs_pocl
    def test_driver_crash_shows_the_library_and_the_call(self):
        first, result = self.crash("crashing/in_driver")
        self.assertRegex(first, r"in libpocl.*, during clCreateBuffer$")
        self.assertRegex(result["message"], rf"\nat \S*{line_of('OCL_CREATE_BUFFER')}\n")
        self.assertIn("CL_MEM_COPY_HOST_PTR, 4096", result["message"])
        self.assertRegex(result["message"], r"(?s)\n  libpocl.*\n  selftest_run\S*  in_driver")

    @needs_pocl
    def test_kernel_crash_names_the_kernel(self):
        first, result = self.crash("crashing/in_kernel")
        self.assertIn("stray", first)
        self.assertIn("on another thread", result["message"])

    def test_null_call_is_not_blamed_on_the_test(self):
        first, result = self.crash("crashing/bad_call")
        self.assertIn("an entry point that the driver lacks", first)
        self.assertIn("  bad_call", result["message"])

    def test_hard_places(self):
        for name, function in {"crashing/full_stack": "recurse",
                               "crashing/threads": "write_to_nowhere",
                               "fatal/exit_0": "exit_0"}.items():
            with self.subTest(name):
                first, result = self.crash(name)
                self.assertIn(f"own code ({function})", first)
                self.assertLess(len(result["message"].splitlines()), 15)

    def test_other_handlers_run_and_hide_nothing(self):
        for name, phrases in {"handled_abort": ["SIGABRT", "(handled_abort)"],
                              "handled_fault": ["SIGSEGV", "(write_to_nowhere)"],
                              "raised_again": ["SIGSEGV", "(write_to_nowhere)"]}.items():
            with self.subTest(name):
                first, result = self.crash(f"crashing/{name}")
                self.assert_holds(first, *phrases)
                self.assertIn("the handler ran", result["output"])

    def test_survived_signal_is_no_crash_and_leaves_no_trace(self):
        run = self.run_cases("crashing/survived", "crashing/threads", "-j", "1", status=1)
        self.assertEqual(run.statuses["crashing/survived"], "pass")
        self.assertIn("write_to_nowhere", run["crashing/threads"]["message"])

    def test_uncaught_signal_says_so(self):
        self.assertIn("no backtrace", self.crash("fatal/killed")[1]["message"])

    @needs("strace")
    @unittest.skipIf(support.SANITIZED, "LeakSanitizer refuses to be traced")
    def test_worker_may_be_traced_already(self):
        first, _ = self.crash("crashing/own_code", "--wrap", "strace -o /dev/null")
        self.assertIn("write_to_nowhere", first)

    def hang(self, name):
        """A known hang is not tried again. The limit grows until the case has got to its wait."""
        known = self.write("known.txt", f"{name},Timeout\n")
        for seconds in 2, 10, 60:
            result = self.run_cases(name, "--timeout", seconds, "--expect", known)[name]
            if "waiting now" in result.get("output", ""):
                break
        return result["message"]

    @needs_pocl
    def test_hang_shows_each_thread_with_like_ones_folded(self):
        message = self.hang("hanging/waiting")
        self.assertRegex(message, r"timed out .*, in libpocl.*, during clWaitForEvents\n")
        self.assertRegex(message, rf"\nat \S*{line_of('clWaitForEvents')}\n")
        self.assertRegex(message, r"the case's thread:(\n  .*)*  waiting")
        self.assertRegex(message, r"\n3 other threads:(\n  .*)*  wait_for_good")
        self.assertEqual(message.count("wait_for_good"), 1)

    def test_thread_that_does_not_answer_holds_nothing_up(self):
        self.assertRegex(self.hang("hanging/deaf"), r"no backtrace of \d+ thread")


if __name__ == "__main__":
    support.main()
