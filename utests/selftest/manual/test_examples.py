"""The examples of docs/writing-a-case.md pass, and fail on a driver that skips its work."""

import re

import support

MANUAL = (support.SOURCE / "docs/writing-a-case.md").read_text()


class Examples(support.RunnerTest):
    runner = [support.BUILD / "selftest_manual_run"]

    def test_every_example_is_built(self):
        files = re.findall(r"(?m)^`[a-z_/]+/(\w+)\.(cl?)`:$", MANUAL)
        self.assertEqual(len(files), MANUAL.count("```c\n"))
        names = self.listed("-l") + self.listed("--benchmarks", "-l")
        self.assertEqual({name.split("/")[0] for name in names},
                         {case for case, ending in files if ending == "c"})

    def test_tests_pass(self):
        self.assertEqual(set(self.run_cases().statuses.values()), {"pass"})

    def test_benchmark_gives_a_figure(self):
        self.assertIn("value", self.run_cases("square_rate", "--max-time", "0.2").results[-1])

    @support.needs_pocl
    def test_they_notice_skipped_work(self):
        names = ["compiler_square/1", "compiler_negate/int_1", "buffer_copy_tail/plain",
                 "builtin_whole/floor_float"]
        run = self.run_cases(*names, *support.with_faults("skip_work"), status=1)
        self.assertEqual(run.statuses, dict.fromkeys(names, "fail"))


if __name__ == "__main__":
    support.main()
