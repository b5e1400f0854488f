"""The generated kernels are valid, and one that the driver gets wrong is shrunk for --dump."""

import re

from support import BUILD, RunnerTest, main, needs, needs_pocl, with_faults

UNTIL_FOUND = ["compiler_generated/real_*", "--fuzz", "600", "--fail-fast", "--seed", "1"]


class Generators(RunnerTest):
    runner = [BUILD / "utest_run", "--expect", "none"]

    def parts_left(self, result):
        return int(re.search(r"shrunk from \d\d+ parts to (\d+)", result["message"]).group(1))

    @needs_pocl
    def test_a_wrong_result_is_shrunk_and_runs_again_by_name(self):
        [found] = self.run_cases(*UNTIL_FOUND, *with_faults("skip_work"), status=1).results
        self.assertEqual(found["status"], "fail")
        self.assertLessEqual(self.parts_left(found), 2)
        self.assert_holds(found["message"], "should be", "kernel void", "reproduces the failure")
        self.printed("-c", found["name"], *with_faults("none"))

    @needs_pocl
    def test_a_crash_of_a_fixed_seed_is_shrunk_for_dump(self):
        [found] = self.run_cases("compiler_generated/1", "--dump", "found",
                                 *with_faults("crash_on_launch"), status=1).results
        self.assertEqual((found["status"], self.parts_left(found)), ("crash", 0))
        [reproducer] = self.folder.glob("found/*/repro.c")
        self.assert_holds(reproducer.read_text(), "kernel void generated")
        self.assertNotIn("out[l] =", reproducer.read_text())

    @needs_pocl
    def test_the_traits_of_a_call_sequence_do_not_tell_kinds_of_buffer_apart(self):
        [found] = self.run_cases("runtime_generated/buffers_1", "--dump", "found",
                                 *with_faults("skip_work"), status=1).results
        self.assertRegex(found["message"], r"it has: buffer \w+;")

    @needs("oclgrind")
    def test_oclgrind_agrees_with_the_models(self):
        # Oclgrind gets the narrow integers wrong that an optimizer makes of a switch's value.
        log = self.folder / "oclgrind.log"
        self.printed("compiler_generated", "-n", "--wrap", "oclgrind --data-races --uniform-writes "
                     f"--build-options -cl-opt-disable --log {log}")
        self.assertEqual(log.read_text(), "")


if __name__ == "__main__":
    main()
