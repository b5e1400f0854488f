"""Saved cases whose wrong output must not pass, and sources that must not reach other files."""

import struct

import support
from support import BUILD

COUNT = 64


def floats(values):
    return struct.pack(f"{len(values)}f", *values)


class Comparison(support.RunnerTest):
    runner = [BUILD / "utest_run", "--cases", "cases"]

    def write_case(self, source, lines):
        self.write("cases/k.cl", source)
        self.write("cases/k.case", f"format 1\nsource k.cl\nkernel k\nglobal 1\n{lines}\n")

    def assert_status(self, status, actual, expected, kind="float"):
        """The kernel copies `actual` into memory of that type."""
        self.write("cases/actual", actual)
        self.write("cases/expected", expected)
        self.write_case(
            "typedef struct { float mass, x, y; } body;\n"
            f"kernel void k(global {kind} *out, global uchar *in, int bytes)\n"
            "{ while (bytes--) ((global uchar *)out)[bytes] = in[bytes]; }\n",
            f"buffer out auto {len(actual)}\nbuffer in auto {len(actual)} actual\n"
            f"arg out\narg in\narg int {len(actual)}\nexpect in unchanged\nexpect out expected")
        self.printed(status=status)

    def test_cancelled_terms_pass(self):
        rest = [100.0 + i for i in range(COUNT)]
        self.assert_status(0, floats([1e-5, *rest]), floats([-1e-5, *rest]))

    def test_imaginary_parts_may_be_all_noise(self):
        def numbers(noise):
            return floats([part for i in range(1, COUNT) for part in (i, noise * i)])
        self.assert_status(0, numbers(1e-9), numbers(-1e-9), "float2")

    def test_a_mark_for_nothing_found_widens_no_tolerance(self):
        misses = [3e38] * COUNT
        self.assert_status(1, floats([5, *misses]), floats([2, *misses]))

    def test_large_members_widen_no_tolerance_of_a_small_one(self):
        def bodies(mass):
            return floats([part for i in range(1, COUNT) for part in (mass, 1e6 + i, 2e6 + i)])
        self.assert_status(1, bodies(0.5), bodies(0.25), "body")

    def test_integers_in_floats_are_exact(self):
        def points(first):
            return b"".join(struct.pack("3fi", i, i, i, first + i) for i in range(COUNT))
        self.assert_status(1, points(1), points(2), "float4")

    def test_integers_that_share_memory_with_floats_are_exact(self):
        self.write("cases/expected", floats([1, 2]) + bytes(4088) + struct.pack("i", 0x40000001))
        for part in "pool 4096 4", "pool":
            index = 1024 if part == "pool" else 0
            self.write_case("kernel void k(global float *f, global int *i)\n"
                            f"{{ f[0] = 1; f[1] = 2; i[{index}] = 0x40000000; }}",
                            f"buffer pool auto 4100\narg pool\narg {part}\nexpect pool expected")
            self.assert_holds(self.printed(status=1), "expected 1073741825")

    def test_one_expect_line_is_enough_to_fail(self):
        self.write_case("kernel void k(global int *a, global int *b) { *b = 1; }",
                        "buffer a int 1\nbuffer b int 1\narg a\narg b\nexpect b unchanged")
        self.printed(status=1)

    def test_launch_that_was_cut_off_is_no_build(self):
        self.write("cases/k.cl", "kernel void k() {}")
        self.write("cases/k.case", "format 1\nfrom a driver\nsource k.cl\n")
        self.assert_refused([], "k.case", "no 'kernel' line")

    def test_no_form_of_include_leaves_the_folder(self):
        outside = self.write("outside.h", "#error was read\n")
        for line in ['#define FILE "{}"\n#include FILE', '#/**/include "{}"', '%:include "{}"',
                     '/**/ #inc\\\nlude "{}"', '#include_next "{}"', '#import "{}"',
                     '??=include "{}"', '//\r#include "{}"']:
            with self.subTest(line):
                self.write_case(line.format(outside) + "\nkernel void k() {}\n", "")
                text = self.printed(status=1)
                self.assertNotIn("was read", text)
                self.assert_holds(text, "case's folder")

    def test_lines_keep_their_numbers_after_an_include(self):
        self.write("cases/long.h", "\n\nenum { INNER = __LINE__ };\n\n")
        self.write("cases/expected", struct.pack("2i", 3, 5))
        self.write_case('#include "long.h"\n#if 0\n#include "long.h"\n#endif\n'
                        "kernel void k(global int *a) { a[0] = INNER; a[1] = __LINE__; }",
                        "buffer a int 2\narg a\nexpect a expected")
        self.printed()


if __name__ == "__main__":
    support.main()
