"""docs/cases.md lists the cases as they are now."""

import support
from support import BUILD, SOURCE


class Catalogue(support.RunnerTest):
    def test_is_current(self):
        self.execute("cmake", f"-DBUILD={BUILD}", "-DOUTPUT=cases.md",
                     "-P", SOURCE / "cmake/write_catalogue.cmake")
        self.assertEqual(set((SOURCE / "docs/cases.md").read_text().splitlines()),
                         set((self.folder / "cases.md").read_text().splitlines()),
                         "run: cmake --build build --target clafoutis_catalogue")


if __name__ == "__main__":
    support.main()
