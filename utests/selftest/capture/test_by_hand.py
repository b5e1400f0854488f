"""Cases that are written by hand: their format, and the runners' options on them."""

import shutil
import struct

import support
from support import BUILD

EXAMPLE = support.SOURCE / "docs/examples/cases"
WHOLE = (EXAMPLE / "saxpy.case").read_text()
BARE = WHOLE[:WHOLE.index("from ")]


class ByHand(support.RunnerTest):
    runner = [BUILD / "utest_run", "--cases", "cases"]

    def setUp(self):
        super().setUp()
        self.cases = shutil.copytree(EXAMPLE, self.folder / "cases")
        self.stored = next(self.cases.glob("data/*"))

    def write_case(self, text):
        return self.write("cases/saxpy.case", text)

    def test_one_command_fills_in_the_output(self):
        expected = self.stored.read_bytes()
        shutil.rmtree(self.cases / "data")
        path = self.write_case("# Mine\n" + BARE)
        self.assertEqual(self.run_cases().statuses, {"saxpy": "skip"})
        self.printed("--write-outputs")
        self.assertTrue(path.read_text().startswith("# Mine\n" + BARE))
        self.assertEqual(self.stored.read_bytes(), expected)
        for index, value in enumerate(struct.unpack("1024f", expected)):
            self.assertTrue(index <= value < index + 2.5)
        self.assertEqual(self.run_cases("--seed", 9).statuses, {"saxpy": "pass"})

    def test_shipped_lists_do_not_judge_a_case_of_the_same_name(self):
        self.write("cases/vector_add.case", BARE)
        self.assertEqual(self.run_cases("vector_add").statuses, {"vector_add": "skip"})

    def test_files_of_one_name_are_variants_with_a_cold_build_for_each_program(self):
        self.write("cases/saxpy.same.case", BARE)
        self.write("cases/saxpy.other.case", BARE.replace("kernel ", "options -DOTHER\nkernel "))
        names = self.execute(BUILD / "benchmark_run", "--cases", "cases", "-l").split()
        self.assertCountEqual(names, ["saxpy/launch", "saxpy/cold", "saxpy/same", "saxpy/other",
                                      "saxpy/other-cold"])
        self.write("more/saxpy.same.case", BARE)
        self.assert_refused(["--cases", "more"], "cases/saxpy.same.case and more/saxpy.same.case")

    def test_tolerance(self):
        values = [value * 1.001 for value in struct.unpack("1024f", self.stored.read_bytes())]
        self.write("cases/near by.bin", struct.pack("1024f", *values))
        for more, status in ("", 1), ("tolerance 0.01", 0), ("tolerance 0.01 x", 1), \
                            ("tolerance 0.01\ntype y int", 1):
            self.write_case(f"{BARE}expect x unchanged\nexpect y near by.bin\n{more}")
            self.printed(status=status)

    def test_as_people_save_it(self):
        text = WHOLE.replace("buffer x float", "  Buffer\tx  FLOAT").replace("2.5", "2.5f # a")
        self.write_case("\ufeff" + text.replace("\n", " \r\n\r\n"))
        self.assertEqual(self.run_cases().statuses, {"saxpy": "pass"})

    def test_damage_is_named(self):
        self.write("secret.cl", "")
        (self.cases / "link.cl").symlink_to("../secret.cl")
        for old, new, cause in [
                ("format 1", "format 2", ":1: format 2 is of a later"),
                ("format 1\n", "", "starts with the line 'format 1'"),
                ("saxpy.cl", "../secret.cl", "outside the case's folder"),
                ("saxpy.cl", "link.cl", "outside the case's folder"),
                ("saxpy.cl", str(self.folder / "secret.cl"), "outside the case's folder"),
                ("saxpy.cl", "saxpy.cl\noptions -I ..", "outside the case's folder"),
                ("saxpy.cl", "absent.cl", "cannot read absent.cl"),
                ("global 1024\n", "", "no 'global' line"),
                ("global", "globl", ":4: no line starts with 'globl'"),
                ("float 1024 index", "float 99999999999 index", "too large"),
                ("float 1024 index", "float 1023 index", "has 4096 bytes, but the memory has 4092"),
                ("float 2.5", "float 2,5", "'2,5' is no float"),
                ("arg y", "arg z", "'z' is neither a type nor a memory"),
                ("arg y", "arg y 4000 100", "the sub-buffer's size must be"),
                ("arg y", "arg y\n" * 5000, "too large")]:
            with self.subTest(new[:40]):
                self.write_case(WHOLE.replace(old, new))
                self.assert_refused(["-l"], "saxpy.case", cause)
        self.assert_refused(["--cases", "absent"], "absent")

    def test_damaged_data_is_named(self):
        self.stored.write_bytes(bytes(4096))
        self.assert_holds(self.printed(status=1), f"{self.stored.name} is damaged")

    def test_includes_stay_in_the_folder(self):
        kernel = (self.cases / "saxpy.cl").read_text()
        self.write("cases/parts/all.h", kernel)
        self.write("outside.h", kernel)
        self.write("cases/saxpy.cl", '#include "parts/all.h"\n')
        self.printed()
        self.write("cases/saxpy.cl", f'#include "{self.folder}/outside.h"\n')
        self.assert_holds(self.printed(status=1), "the case's folder has no file")

    def test_forms_and_shards(self):
        self.write("cases/saxpy.again.case", WHOLE)
        self.assertEqual([self.listed("-l", "--shard", f"{index}/2") for index in (1, 2)],
                         [["saxpy/again"], ["saxpy"]])
        for form in "binary", "linked":
            self.assertEqual(set(self.run_cases("--via", form).statuses.values()), {"pass"})

    @support.needs_pocl
    def test_expectations_and_reproducer(self):
        idle = support.with_faults("skip_work")
        run = self.run_cases(*idle, "--dump", "failures", "--write-expectations", "known.txt",
                             status=1)
        self.assert_holds(run["saxpy"]["command"], "--cases cases")
        self.assert_holds((self.folder / "known.txt").read_text(), "saxpy:y,Fail")
        self.printed(*idle, "--expect", "known.txt")
        if shutil.which("cc"):
            self.assert_holds(run["saxpy"]["message"], "reproduces")
            folder = next(self.folder.glob("failures/*"))
            self.execute("cc", "repro.c", "-lOpenCL", "-lm", cwd=folder)
            self.execute("./a.out", cwd=folder)

    @support.needs_pocl
    def test_paired_verdict(self):
        self.runner = [BUILD / "benchmark_run", "--cases", "cases"]
        run = self.run_cases("saxpy/launch", *support.with_faults("slowdown=50"), "--baseline-env",
                             "FAULTY_DRIVER=", "--threshold", 100, status=1)
        self.assertEqual(run["saxpy/launch"]["verdict"], "slower")

    def test_cold_build(self):
        self.runner = [BUILD / "benchmark_run", "--cases", "cases"]
        run = self.run_cases("saxpy/cold", "--max-time", "0.1")
        self.assertEqual(run.statuses, dict.fromkeys(
            ["saxpy/cold", "saxpy/cold.build", "saxpy/cold.first_launch"], "pass"))

    def test_runner_of_your_own(self):
        self.runner = [BUILD / "selftest_saved_run"]
        self.assertEqual(self.run_cases().statuses, {"saxpy": "pass"})
        self.assertEqual(self.listed("--benchmarks", "-l"), ["saxpy/launch", "saxpy/cold"])
        (self.cases / "saxpy.case").rename(self.cases / "other.case")
        self.assertEqual(self.run_cases("--cases", "cases").statuses, {"other": "pass"})


if __name__ == "__main__":
    support.main()
