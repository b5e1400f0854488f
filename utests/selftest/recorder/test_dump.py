"""--dump's reproducers fail on the faulty driver, pass on the one under it, or say why not."""

import support
from support import BUILD, needs, needs_pocl, with_faults

REPRODUCES = "It was run, and reproduces the failure."


class DumpTest(support.RunnerTest):
    def dump(self, name, *arguments, expect="none", status=1, **options):
        """The message of the variant's result, and its first folder."""
        run = self.run_cases(name, "--expect", expect, "--dump", "dump", *arguments, status=status,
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

    def steps(self, folder):
        return (folder / "report.md").read_text().split("```sh\n")[1].split("```")[0]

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

    def test_semaphore_that_does_not_hold_back(self):
        message, folder = self.dump("semaphore_order/two_queues",
                                    *with_faults("semaphore_stays_signalled"))
        self.assertIn(REPRODUCES, message)
        steps = self.steps(folder).replace("semaphore_stays_signalled", "semaphores")
        self.assertIn("it waits", self.execute("sh", "-c", steps, cwd=folder))

    def test_shared_program_that_does_not_build(self):
        source = self.check("only_one_kernel_builds", "compiler_control_flow/short_circuit")
        self.assertIn("status = clBuildProgram", source)

    def test_driver_that_exits(self):
        self.check("exit_on_launch", "vector_add/3")

    def test_crash_and_the_steps_of_its_report(self):
        self.check("crash_on_launch", "vector_add/3")
        folder = self.folder / "dump/vector_add.3"
        steps = self.steps(folder) + "echo status $?"
        self.assertRegex(self.execute("sh", "-c", steps, cwd=folder), "status 1[3-9][0-9]")


@needs_pocl
@needs("cc")
class Benchmarks(DumpTest):
    runner = [BUILD / "benchmark_run"]

    def test_wrong_output(self):
        message, folder = self.dump("vector_add/4096", *with_faults("skip_work"))
        self.assertIn(REPRODUCES, message)
        self.reproduce(folder, 0)
        self.assertEqual((folder / "repro.c").read_text().count("clEnqueueNDRangeKernel"), 2)


@needs_pocl
@needs("cc")
class OwnCases(DumpTest):
    runner = [BUILD / "selftest_dump_run"]

    def wrapper_that_needs(self, word):
        """A --wrap command under which a reproducer passes unless it holds that word."""
        wrapper = self.write("wrap", '#!/bin/sh\ncase $1 in */repro)\n'
                                     f'    grep -q {word} "$1" || exit 0;;\n'
                                     'esac\nexec "$@"\n')
        wrapper.chmod(0o755)
        return wrapper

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

    def test_plain_condition(self):
        _, folder = self.dump("dumped/plain_condition")
        self.assertIn("expected: 0x65 to 0x1388\n", self.reproduce(folder, 1))
        self.assertIn("output1 + 36,", (folder / "repro.c").read_text())

    def test_doubtful_conditions_give_no_verdict(self):
        message, _ = self.dump("dumped/doubtful_conditions")
        self.assertEqual(message.count("cannot judge"), 3, message)

    def test_condition_on_one_bit(self):
        _, folder = self.dump("dumped/one_bit")
        self.assertIn("expected: 0x10 to 0x1f, or 0x30 to 0x3f, or 0x50", self.reproduce(folder, 1))

    def test_status_of_an_event_keeps_what_holds_it_back_and_waits_for_it(self):
        _, folder = self.dump("dumped/held_back")
        self.assert_holds((folder / "repro.c").read_text(), "clCreateUserEvent", "CHECK(clFinish")

    def test_host_address_is_that_of_the_new_run(self):
        _, folder = self.dump("dumped/host_address")
        self.mend(folder, " + 13;", ";")

    def test_printed_text(self):
        _, folder = self.dump("dumped/printed")
        self.assert_holds(self.reproduce(folder, 1), "expected: n is 8\n", "actual:   n is 7\n")
        self.mend(folder, "n is 8", "n is 7")

    def test_early_return(self):
        _, folder = self.dump("dumped/early_return")
        self.assertIn("it returned", self.reproduce(folder, 1))

    def test_hang(self):
        known = self.write("known.txt", "# format: 2\n\n# Waits.\ndumped/hang,Timeout\n")
        message, folder = self.dump("dumped/hang", "--timeout", "2", expect=known, status=0)
        self.assertIn(REPRODUCES, message)
        self.assertIn("signal 14", (folder / "report.md").read_text())

    def test_limit_is_asked_for_again(self):
        _, folder = self.dump("dumped/past_a_limit")
        self.reproduce(folder, 1)
        self.assert_holds((folder / "repro.c").read_text(), "CL_DEVICE_MAX_MEM_ALLOC_SIZE",
                          "limit1 + 1")

    def test_alignment_limit_is_asked_for_again(self):
        _, folder = self.dump("dumped/misaligned")
        self.assertIn("limit1 / 16", (folder / "repro.c").read_text())

    def test_event_of_another_thread_is_set_before_the_wait(self):
        self.assertIn(REPRODUCES, self.dump("dumped/woken")[0])

    def test_binary_is_asked_for_again_and_tidying_up_is_not_judged(self):
        _, folder = self.dump("dumped/from_binary")
        self.assertIn("expected: clCreateProgramWithBinary gives", self.reproduce(folder, 1))
        self.assertEqual(list(folder.glob("*.bin")), [])

    def test_fault_that_comes_and_goes_is_tried_in_rounds(self):
        wrapper = self.wrapper_that_needs("repeat_until_wrong")
        message, folder = self.dump("dumped/with_tolerance", "--wrap", wrapper)
        self.assertIn(REPRODUCES, message)
        self.reproduce(folder, 1)

    def test_overwritten_input_is_left_out(self):
        _, folder = self.dump("dumped/overwritten")
        self.assertIn("actual:   0x2222", self.reproduce(folder, 1))
        self.assertNotIn("0x1111", (folder / "repro.c").read_text())

    def test_longer_program_keeps_the_wait_that_ends_a_read(self):
        wrapper = self.wrapper_that_needs("clRetainMemObject")
        _, folder = self.dump("dumped/awaited_later", "--wrap", wrapper)
        self.assert_holds((folder / "repro.c").read_text(), "clRetainMemObject", "clWaitForEvents")
        self.assertIn("actual:   0x7", self.reproduce(folder, 1))

    def test_another_signal_is_another_crash(self):
        wrapper = self.write("wrap", '#!/bin/sh\ncase $1 in */repro) kill $$;; esac\nexec "$@"\n')
        wrapper.chmod(0o755)
        message, folder = self.dump("dumped/two_kinds", "--wrap", wrapper)
        self.assertRegex(message, "own_crash/repro.c.* another signal")
        self.assertIn("wrap ./a.out", (folder / "report.md").read_text())

    def test_extensions_and_shared_memory(self):
        """Each expects 0xbad where a right driver gives 0x2a. Most skip on an old PoCL."""
        self.run_cases("extended", "--expect", "none", "--dump", "dump", status=1)
        for folder in (self.folder / "dump").iterdir():
            with self.subTest(folder.name):
                self.assertIn(REPRODUCES, (folder / "report.md").read_text())
                self.mend(folder, "0xbad", "0x2a")
        self.assertIn("clCommandFillBufferKHR",
                      (self.folder / "dump/extended.command_buffer/repro.c").read_text())
        # The host's second write is replayed without the sum that the device left beside it.
        self.assertRegex((self.folder / "dump/extended.fine_grained/repro.c").read_text(),
                         r"memcpy\(svm1 \+ 8, input2, 1\)")

    def mend(self, folder, wrong, right):
        source = folder / "repro.c"
        self.assertIn(wrong, source.read_text())
        source.write_text(source.read_text().replace(wrong, right))
        self.reproduce(folder, 0)

    def test_status_1_without_a_verdict_reproduces_nothing(self):
        wrapper = self.write("wrap", '#!/bin/sh\ncase $1 in */repro) exit 1;; esac\nexec "$@"\n')
        wrapper.chmod(0o755)
        message, folder = self.dump("dumped/with_tolerance", "--wrap", wrapper)
        self.assertIn("does not reproduce", message)
        self.assertIn("return right ? 2 : 1;", (folder / "repro.c").read_text())

    def test_no_verdict_is_never_a_pass(self):
        message, folder = self.dump("dumped/without_evidence")
        self.assertIn("does not reproduce", message)
        self.reproduce(folder, 2)
        self.assertIn("clEnqueueNDRangeKernel", (folder / "repro.c").read_text())
        self.assertRegex((folder / "report.md").read_text(), "\n````\n.*``` </details>")

    def test_a_folder_for_each_cause(self):
        message, _ = self.dump("dumped/two_kinds")
        self.assertEqual(sorted(path.name for path in (self.folder / "dump").iterdir()),
                         ["dumped.two_kinds.first0", "dumped.two_kinds.own_crash",
                          "dumped.two_kinds.second"])
        self.assertRegex(message, "own_crash/repro.c.* does not reproduce")
        self.reproduce(self.folder / "dump/dumped.two_kinds.own_crash", 2)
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
