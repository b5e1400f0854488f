"""The compiler cases blame the right variant and check, and pass legal drivers."""

from support import BUILD, RunnerTest, main, needs_pocl, with_faults

INNOCENT, GUILTY = (f"compiler_control_flow/{kernel}" for kernel in
                    ["short_circuit", "break_and_continue"])


def failed_checks(result):
    return [check["name"] for check in result.get("checks", []) if isinstance(check, dict)]


@needs_pocl
class CompilerCases(RunnerTest):
    runner = [BUILD / "utest_run", "--expect", "none"]

    def test_a_kernel_that_does_not_build_leaves_the_others_in_its_file_checked(self):
        run = self.run_cases(INNOCENT, GUILTY, *with_faults("continue_does_not_build"), status=1)
        self.assertEqual(run.statuses[INNOCENT], "pass")
        self.assertEqual(run.statuses[GUILTY], "fail")
        self.assertNotIn("whole_program", failed_checks(run[GUILTY]))

    def test_a_shared_program_fails_even_if_each_of_its_kernels_builds_alone(self):
        cases = [INNOCENT, "builtin_integer/clz_char"]
        run = self.run_cases(*cases, *with_faults("only_one_kernel_builds"), status=1)
        for case in cases:
            self.assertEqual(failed_checks(run[case]), ["whole_program"])

    def test_a_wrong_nan_leaves_ordinary_operands_passing(self):
        text = self.printed("compiler_float_operator/float-arithmetic",
                            *with_faults("nan_results_are_42"), status=1)
        self.assertIn("add-width4-", text)
        self.assertNotRegex(text, "-ordinary|-width[^4]")

    def test_the_version_macro_may_be_any_number_over_200(self):
        self.printed("compiler_source/version_macro", *with_faults("version_macro_is_201"))

    def test_a_device_with_groups_of_one_is_still_tested(self):
        cases = [INNOCENT, "compiler_link/objects", "compiler_pointer_argument/local_areas"]
        run = self.run_cases(*cases, "--env", "POCL_MAX_WORK_GROUP_SIZE=1")
        self.assertEqual(run.statuses, dict.fromkeys(cases, "pass"))

    def test_groups_fit_the_limit_on_each_side(self):
        cases = [INNOCENT, "builtin_integer/clz_char", "buffer_sequence/plain"]
        run = self.run_cases(*cases, *with_faults("groups_4_by_2"))
        self.assertEqual(run.statuses, dict.fromkeys(cases, "pass"))


if __name__ == "__main__":
    main()
