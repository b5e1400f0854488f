"""--via changes how kernels are built, and is part of a run's record."""

import json

from support import BUILD, RunnerTest, main, needs_pocl, with_faults

CASE = "compiler_control_flow/gotos"
BROKEN = with_faults("binaries_refused")


@needs_pocl
class Via(RunnerTest):
    runner = [BUILD / "utest_run"]

    def test_a_fault_of_one_form_shows_only_there_and_can_be_run_again(self):
        self.assertEqual(self.run_cases(CASE, *BROKEN).statuses, {CASE: "pass"})
        run = self.run_cases(CASE, "--via", "Binary", *BROKEN, status=1)
        self.assert_holds(run[CASE]["command"], "--via binary")
        stored = self.folder / "stored.json"
        self.execute(*self.runner, CASE, "--via", "binary", *BROKEN, "--json", stored, status=1)
        self.assertEqual(self.run_cases("--rerun", stored, *BROKEN, status=1).statuses,
                         {CASE: "fail"})

    def test_a_variant_without_a_kernel_is_a_skip_and_no_lost_feature(self):
        name = "buffer_copy/plain_to_plain"
        self.assertEqual(self.run_cases(name, "--via", "linked").statuses, {name: "skip"})

    def test_checks_without_a_kernel_do_not_make_up_for_skipped_builds(self):
        name = "buffer_sequence/plain"
        run = self.run_cases(name, "--via", "spirv", "--env", "PATH=/nonexistent")
        self.assertEqual(run.statuses, {name: "skip"})

    def test_a_list_for_source_excuses_its_faults_and_misses_none(self):
        listed = self.write("source.txt", f"# format: 2\n{CASE},Fail\n")
        self.run_cases(CASE, "--via", "binary", "--expect", listed, *BROKEN)
        self.assertEqual(self.run_cases(CASE, "--via", "binary", "--expect", listed).statuses,
                         {CASE: "pass"})
        self.assert_refused([CASE, "--via", "binary", "--write-expectations", listed],
                            "without --via")

    def test_a_list_for_one_form_is_strict_there_and_refused_elsewhere(self):
        listed = self.folder / "binary.txt"
        self.run_cases(CASE, "--via", "binary", *BROKEN, "--write-expectations", listed, status=1)
        self.run_cases(CASE, "--via", "binary", "--expect", listed, *BROKEN)
        self.run_cases(CASE, "--via", "binary", "--expect", listed, status=1)
        self.assert_refused([CASE, "--expect", listed], "with --via binary")

    def test_a_variant_that_needs_plain_source_is_a_skip(self):
        names = ["runtime_argument_kind/unsigned_char",
                 "compiler_build_option/rebuild_after_failure"]
        self.assertEqual(self.run_cases(*names, "--via", "binary").statuses,
                         dict.fromkeys(names, "skip"))

    def test_only_shards_of_one_form_are_merged(self):
        for name, shard, form in ("a", 1, "linked"), ("b", 2, "linked"), ("c", 2, "binary"):
            self.execute(*self.runner, "buffer_copy/plain_to_plain", "spirv_program/queries",
                         "--shard", f"{shard}/2", "--via", form, "--json", f"{name}.json")
        merge = [BUILD / "benchmark_track", "merge", "-o", "all.json", "a.json"]
        self.assert_holds(self.execute(*merge, "c.json", status=2), "via")
        self.execute(*merge, "b.json")
        self.assertEqual(json.loads((self.folder / "all.json").read_text())["via"], "linked")

    def test_an_unknown_form_is_refused(self):
        self.assert_refused(["--via", "ptx"], "spirv, binary, linked or unoptimized")


if __name__ == "__main__":
    main()
