"""The image cases check something or skip, go on after a failure, and name their own lines."""

from support import BUILD, SOURCE, RunnerTest, main, needs_pocl, with_faults


@needs_pocl
class Images(RunnerTest):
    runner = [BUILD / "utest_run"]

    def run_with(self, fault, *cases):
        return self.run_cases(*with_faults(fault), "--expect", "none", *cases, status=1)

    def test_without_formats_nothing_passes(self):
        run = self.run_with("no_image_formats", "-c", "image_*")
        self.assertGreater(len(run.statuses), 700)
        self.assertEqual(
            {name: status for name, status in run.statuses.items() if status != "skip"},
            {"image_required_formats/read": "fail", "image_required_formats/write": "fail"})

    def test_each_format_has_a_result_of_its_own(self):
        run = self.run_with("image_fill_swaps_green_and_blue", "image_fill/2d")
        # A check that passed is only its name.
        *others, last = run["image_fill/2d"]["checks"]
        failed = [check["name"] for check in others if isinstance(check, dict)]
        self.assertIn("inner.rgba_int16.command", failed)
        self.assertEqual(last, "large")

    def test_a_failure_names_the_call_in_the_case(self):
        lines = (SOURCE / "utests/cases/image/image_read.c").read_text().splitlines()
        call = next(i for i, line in enumerate(lines, 1) if "OCL_SEND_TRACKED" in line)
        run = self.run_with("image_read_ignores_row_pitch", "image_read/3d")
        self.assertIn(f"image_read.c:{call}:", run.text)


if __name__ == "__main__":
    main()
