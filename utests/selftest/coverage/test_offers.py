"""--coverage and a run's summary name what the device offers and no variant tests."""

from support import BUILD, RunnerTest, main, needs_pocl


def untested(text):
    line, = [line for line in text.splitlines() if line.startswith("Offered but untested:")]
    return line.split()[3:]


@needs_pocl
class Offers(RunnerTest):
    runner = [BUILD / "covering_run"]

    def counts(self, *arguments):
        rows = [line.split() for line in self.listed("--coverage", *arguments)]
        return {row[0]: int(row[1]) for row in rows if len(row) == 2 and row[1].isdigit()}

    def test_the_table_counts_whole_words(self):
        counts = self.counts()
        self.assertEqual(counts["cl_khr_byte_addressable_store"], 3)
        self.assertEqual(counts["cl_khr_global_int32_base_atomics"], 1)
        for offer in "cl_khr_fp64", "__opencl_c_images", "OpenCL_3.0", "OpenCL_C_3.0":
            self.assertEqual(counts[offer], 0)
        self.assertNotIn("cl_khr_fp64_not_really", counts)

    def test_the_table_follows_the_selection(self):
        self.assertEqual(self.counts("-x", "covering/more")["cl_khr_global_int32_base_atomics"], 0)

    def test_a_skip_tests_nothing(self):
        self.assertNotIn("cl_khr_local_int32_base_atomics", untested(self.printed("--coverage")))
        run = self.run_cases()
        self.assertIn("cl_khr_local_int32_base_atomics", untested(run.text))
        self.assertNotIn("cl_khr_global_int32_base_atomics", untested(run.text))
        self.assertIn("cl_khr_fp64", run.about["devices"][0]["offers"])

    def test_a_part_of_the_suite_names_nothing(self):
        for part in ["-c", "covering"], ["--shard", "1/2"]:
            self.assertNotIn("untested", self.printed(*part))


if __name__ == "__main__":
    main()
