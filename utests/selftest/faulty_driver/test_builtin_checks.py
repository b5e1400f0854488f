"""A fault in a built-in function fails the checks of its own width and inputs, and no others."""

from support import BUILD, RunnerTest, main, needs_pocl, with_faults


@needs_pocl
class BuiltinChecks(RunnerTest):
    runner = [BUILD / "utest_run"]

    def run_with(self, faults, *variants, status=1):
        names = [f"builtin_{variant}" for variant in variants]
        run = self.run_cases(*with_faults(faults), "--expect", "none", *names, status=status)
        return [run[name] for name in names]

    def failed_checks(self, result):
        # A check that passed is only its name.
        return [check["name"] for check in result["checks"] if isinstance(check, dict)]

    def test_each_kind_of_input_has_its_own_check(self):
        faults = "fmin_keeps_nan,infinity_spoils_other_lanes,round_ties_to_even"
        edge, lanes, ordinary = self.run_with(faults, "exact/fmin_float", "exact/trunc_float",
                                              "exact/round_float")
        self.assertEqual(self.failed_checks(edge), ["float8.nan"])
        self.assertEqual(self.failed_checks(lanes), ["float4.mixed"])
        self.assertEqual(self.failed_checks(ordinary), ["float3.ordinary"])
        self.assertRegex(lanes["message"], r"no error allowed\), for \(float4\)\([^)]*inf")

    def test_high_mask_bits_have_their_own_check(self):
        result, = self.run_with("shuffle_clamps_mask", "shuffle/shuffle_uchar")
        self.assertEqual(self.failed_checks(result), ["uchar4.mask8.high_bits"])

    def test_poison_is_named(self):
        result, = self.run_with("half_store_does_nothing",
                                "half_values/vstore_half_rtn_global_float")
        self.assertIn("never written", result["message"])

    def test_an_unwritten_result_passes_for_no_nan_and_no_truth(self):
        for result in self.run_with("skip_work", "exact/nan_float", "exact/fmin_float",
                                    "relational/isnan_float"):
            passed = [check for check in result["checks"] if isinstance(check, str)]
            self.assertEqual(passed, [])

    def test_a_missing_function_fails_only_its_own_variants(self):
        results = self.run_with("built_ins_missing", "exact/rint_float", "exact/ceil_float",
                                "atomic/atomic_xor_int_global", "atomic/atomic_or_int_global",
                                "shuffle/shuffle2_int", "shuffle/shuffle_int")
        self.assertEqual([result["status"] for result in results], ["fail", "pass"] * 3)

    def test_a_missing_conversion_fails_only_its_own_rounding(self):
        result, = self.run_with("built_ins_missing", "convert/short_to_char")
        self.assertEqual(self.failed_checks(result), ["rtp"])

    def failed_in_sweep(self, faults):
        result, = self.run_with(faults, "exact/sweep_float")
        # PoCL's own fract is wrong.
        return [name for name in self.failed_checks(result) if not name.startswith("fract")]

    def test_a_sweep_fails_the_checks_of_the_function_at_fault(self):
        self.assertEqual(self.failed_in_sweep("round_ties_to_even"), ["round.float3.ordinary"])

    def test_a_missing_function_leaves_the_rest_of_its_sweep_checked(self):
        self.assertCountEqual(self.failed_in_sweep("built_ins_missing,round_ties_to_even"),
                              ["rint", "round.float3.ordinary"])

    def test_what_the_specification_leaves_open_does_not_fail(self):
        results = self.run_with("legal_results", "exact/nextafter_float",
                                "convert/float_to_int_sat", "geometric/dot_double",
                                "common/smoothstep_double", "common/mix_double", status=0)
        self.assertEqual([result["status"] for result in results], ["pass"] * 4 + ["skip"])


if __name__ == "__main__":
    main()
