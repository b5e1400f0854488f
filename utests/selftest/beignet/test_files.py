"""Beignet's file maps and pictures."""

import struct

import support


def bmp(rows, top_down=False, bits=24):
    """`rows` hold (blue, green, red), from the bottom one up."""
    lines = [bytes(value for pixel in row for value in pixel) for row in rows]
    lines = [line + bytes(-len(line) % 4) for line in lines]
    pixels = b"".join(reversed(lines) if top_down else lines)
    height = -len(rows) if top_down else len(rows)
    return struct.pack("<2sIIIIiiHH24x", b"BM", 54 + len(pixels), 0, 54, 40, len(rows[0]), height,
                       1, bits) + pixels


def ramp(width, height):
    return [[(1 + x, 2 + y, 3 + x + y) for x in range(width)] for y in range(height)]


class Files(support.RunnerTest):
    runner = [support.BUILD / "beignet_run"]

    def setUp(self):
        super().setUp()
        self.environment["OCL_KERNEL_PATH"] = str(self.folder)

    def result(self, case, given, status=0):
        self.write("given.bmp", given)
        return self.run_cases(case, status=status)[case]

    def test_file_map(self):
        self.write("mapped", bytes(range(256)) * 16)
        self.assertEqual(self.run_cases("file_map").statuses, {"file_map": "pass"})

    def test_pictures_are_read_and_written_with_each_padding(self):
        for width in range(1, 5):
            rows = ramp(width, 3)
            result = self.result("picture_copy", bmp(rows, top_down=width == 2))
            self.assertEqual(result["output"], f"{width} by 3, from ff010203\n")
            self.assertEqual((self.folder / "copy.bmp").read_bytes(), bmp(rows))

    def test_bad_pictures_are_named(self):
        for given, phrase in [(b"BM", "is not an"), (bmp(ramp(4, 4), bits=32), "24-bit"),
                              (bmp(ramp(4, 4))[:-1], "4 by 4 pixels")]:
            self.assert_holds(self.result("picture_copy", given, status=1)["message"],
                              "given.bmp", phrase, "files.c:")

    def test_unwritable_picture_fails(self):
        (self.folder / "copy.bmp").mkdir()
        self.assertIn("cannot write copy.bmp",
                      self.result("picture_copy", bmp(ramp(2, 2)), status=1)["message"])

    def test_comparison_allows_rounding_and_few_strays(self):
        self.write("reference.bmp", bmp(ramp(40, 25)))
        rows = [[(blue + 4, green, red - 3) for blue, green, red in row] for row in ramp(40, 25)]
        rows[9][19] = (0, 0, 0)
        self.assertEqual(self.result("picture_check", bmp(rows))["output"], "1\n")

        rows[0][1] = (2, 7, 4)
        for given, phrase in (rows, "pixel (1, 0)"), (ramp(25, 40), "40 by 25 pixels"):
            result = self.result("picture_check", bmp(given), status=1)
            self.assertEqual(result["output"], "0\n")
            self.assertIn(phrase, result["message"])


if __name__ == "__main__":
    support.main()
