"""The generator's kernels are valid, and a failure leaves a small file that is named."""

import re

from support import BUILD, RunnerTest, main, needs, needs_pocl, with_faults

SEED = ["-c", "compiler_generated/1", "--expect", "none"]


class Reproducers(RunnerTest):
    runner = [BUILD / "utest_run"]

    def named_file(self, text, ending):
        paths = re.findall(rf"saved as (clafoutis-failures/seed-1-\w+-{ending}\.cl)", text)
        self.assertTrue(paths, text)
        return (self.folder / paths[-1]).read_text()

    def statements(self, source):
        """The lines after the declarations, without the closing brace."""
        return source.split("\n\n")[-1].splitlines()[:-1]

    @needs_pocl
    def test_a_pass_leaves_nothing(self):
        self.printed(*SEED)
        self.assertFalse((self.folder / "clafoutis-failures").exists())

    @needs_pocl
    def test_a_wrong_result_is_shrunk(self):
        text = self.printed(*SEED, *with_faults("skip_work"), status=1)
        source = self.named_file(text, "wrong")
        self.assert_holds(source, "seed 1", "global size", "is 0 and should be", "kernel void")
        self.assertEqual(len(self.statements(source)), 1, source)
        self.assertEqual(len(list((self.folder / "clafoutis-failures").iterdir())), 1)

    @needs_pocl
    def test_a_crash_leaves_its_kernel(self):
        text = self.printed(*SEED, *with_faults("crash_on_launch"), status=1)
        self.assert_holds(self.named_file(text, "stopped"), "crashed", "kernel void")

    @needs_pocl
    def test_a_crash_is_shrunk_over_several_runs(self):
        text = self.printed("-c", "compiler_generated/shrink_crash", "--repeat", "20",
                            *with_faults("crash_on_launch"), status=1)
        self.assertEqual(len(self.statements(self.named_file(text, "shrunk"))), 1)

    @needs_pocl
    def test_more_seeds_go_on_after_a_crash(self):
        self.printed("-c", "compiler_generated/more", "--param", "count=2", "--expect", "none",
                     *with_faults("crash_on_launch"), status=1)
        saved = sorted(path.name[:9] for path in (self.folder / "clafoutis-failures").iterdir())
        self.assertEqual(saved, ["seed-1000", "seed-1001"])

    @needs_pocl
    def test_an_unwritable_folder_puts_the_kernel_in_the_message(self):
        self.write("clafoutis-failures", "a file in the folder's place")
        run = self.run_cases(*SEED, *with_faults("skip_work"), status=1)
        self.assert_holds(run.results[0]["message"], "not saved", "should be", "kernel void")

    @needs("oclgrind")
    def test_oclgrind_agrees_with_the_model(self):
        log = self.folder / "oclgrind.log"
        self.printed("-c", "compiler_generated", "-n", "--expect", "none",
                     "--wrap", f"oclgrind --data-races --uniform-writes --log {log}")
        self.assertEqual(log.read_text(), "")


if __name__ == "__main__":
    main()
