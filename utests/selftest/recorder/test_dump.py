"""--dump's reproducers fail on the faulty driver, pass on the one under it, or say why not."""

import support
from support import BUILD, needs, needs_pocl, with_faults

REPRODUCES = "It was run, and reproduces the failure."


class DumpTest(support.RunnerTest):
    def dump(self, name, *arguments, expect="none", **options):
        """The message of the variant's result, and its first folder."""
        run = self.run_cases(name, "--expect", expect, "--dump", "dump", *arguments, status=1,
                             **options)
        return run[name]["message"], min((self.folder / "dump").iterdir())

    def reproduce(self, folder, status):
        self.execute("cc", "-Wall", "-Wno-unused", "-Werror", "repro.c", "-lOpenCL", "-lm",
                     cwd=folder)
        return self.execute("./a.out", cwd=folder, status=status)


@needs_pocl
@needs("cc")
class PlantedFaults(DumpTest):
    runner = [BUILD / "utest_run"]

    def check(self, fault, name, expect="none"):
        message, folder = self.dump(name, *with_faults(fault), expect=expect)
        self.assert_holds(message, f"reproducer: dump/{folder.name}/repro.c", REPRODUCES)
        self.assert_holds(self.reproduce(folder, 0), "expected: ", "actual: ")
        return (folder / "repro.c").read_text()

    def test_built_in_is_one_call_with_its_tolerance(self):
        # As a known fault, this check gets a folder of its own.
        known = self.write("known.txt", "# format: 2\n\n# Off.\n"
                                        "builtin_exponential/exp_float:float4.ordinary,Fail\n")
        source = self.check("exp_5_ulp_off", "builtin_exponential/exp_float", known)
        self.assertEqual(source.count("= exp(x)"), 1)
        self.assert_holds(source, "bits >= ", "(size_t[]){1}, (size_t[]){1}")

    def test_wrong_bytes(self):
        self.check("odd_copy_drops_byte", "buffer_copy/plain_to_plain")

    def test_wrong_mapping(self):
        self.check("image_map_ignores_x", "image_map/2d")

    def test_missing_error(self):
        source = self.check("read_past_end_is_clipped", "runtime_errors_buffer/read_past_end")
        self.assertIn("actual == CL_INVALID_VALUE", source)

    def test_lost_callback(self):
        source = self.check("running_callback_lost", "runtime_callback/command-before-running")
        self.assertIn("CL_RUNNING, note_call", source.replace("\n       ", ""))

    def test_shared_program_that_does_not_build(self):
        source = self.check("only_one_kernel_builds", "compiler_control_flow/short_circuit")
        self.assertIn("status = clBuildProgram", source)

    def test_crash(self):
        self.check("crash_on_launch", "vector_add/3")


@needs_pocl
@needs("cc")
class OwnCases(DumpTest):
    runner = [BUILD / "selftest_dump_run"]

    def test_finds_the_element_and_keeps_text_as_text(self):
        _, folder = self.dump("dumped/among_equals")
        self.assertEqual(self.reproduce(folder, 1), "expected: 0xfffffff7\nactual:   0x7\n")
        source = (folder / "repro.c").read_text()
        self.assertIn(f"output1 + {4 * (3 * 5 + 2)},", source)
        self.assertNotIn("unused", source)

    def test_tolerance(self):
        _, folder = self.dump("dumped/with_tolerance")
        self.assertIn("expected: 0.5 to 1.5\n", self.reproduce(folder, 1))

    def test_signed_range(self):
        _, folder = self.dump("dumped/around_zero")
        self.assertIn("expected: 0xfffffffe to 0xffffffff, or 0 to 0x2\n",
                      self.reproduce(folder, 1))

    def test_status_1_without_a_verdict_reproduces_nothing(self):
        wrapper = self.write("wrap", '#!/bin/sh\ncase $1 in */repro) exit 1;; esac\nexec "$@"\n')
        wrapper.chmod(0o755)
        self.assertIn("does not reproduce",
                      self.dump("dumped/with_tolerance", "--wrap", wrapper)[0])

    def test_no_verdict_is_never_a_pass(self):
        message, folder = self.dump("dumped/without_evidence")
        self.assertIn("does not reproduce", message)
        self.reproduce(folder, 2)
        self.assertIn("clEnqueueNDRangeKernel", (folder / "repro.c").read_text())
        self.assertRegex((folder / "report.md").read_text(), "\n````\n.*``` </details>")

    def test_a_folder_for_each_kind_of_failure(self):
        message, _ = self.dump("dumped/two_kinds")
        self.assertEqual(sorted(path.name for path in (self.folder / "dump").iterdir()),
                         ["dumped.two_kinds.first", "dumped.two_kinds.own_crash"])
        self.assertRegex(message, "own_crash/repro.c.* does not reproduce")
        self.assertIn("does not reproduce",
                      (self.folder / "dump/dumped.two_kinds.own_crash/repro.c").read_text())

    def test_known_fault_has_its_clause(self):
        known = self.write("known.txt", "# format: 2\n\n"
                                        "# It is *five*. Clause: OpenCL C, INF, NaN (all)\n"
                                        "dumped/with_tolerance,Fail\n")
        text = self.printed("dumped/with_tolerance", "--expect", known, "--dump", "dump")
        self.assertIn(REPRODUCES, text)
        self.assert_holds((self.folder / "dump/dumped.with_tolerance/report.md").read_text(),
                          r"\*five\*", "- Device: ", "OpenCL_C.html#:~:text=INF%2C%20NaN)")

    def test_without_cc(self):
        message, _ = self.dump("dumped/with_tolerance", environment={"PATH": str(self.folder)})
        self.assertIn("there is no cc", message)

    def test_earlier_folder_is_kept(self):
        edited = self.write("dump/dumped.with_tolerance/repro.c", "mine")
        self.assertIn("dumped.with_tolerance.2/", self.dump("dumped/with_tolerance")[0])
        self.assertEqual(edited.read_text(), "mine")

    def test_refusals(self):
        self.assert_refused(["--dump", self.write("file", "")], "--dump cannot write")
        self.assert_refused(["--dump", "dump", "--in-process"], "--dump needs workers")

    def test_a_failure_mentions_the_option(self):
        self.assertIn("--dump DIR", self.printed("dumped/with_tolerance", status=1))


if __name__ == "__main__":
    support.main()
