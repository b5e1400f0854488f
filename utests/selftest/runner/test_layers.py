"""The build's check of the harness's layers, on object files that break each rule."""

import support
from supervised_support import CC
from support import SOURCE


class Layers(support.RunnerTest):
    def object_file(self, name, source):
        path = self.write(f"module.dir/{name}.c", source)
        self.execute(CC, "-c", path, "-o", f"{path}.o")
        return f"{path}.o"

    def check(self, status, sealed="int ocl_name, buf;", **groups):
        lists = "".join(f"set({group} [[{self.object_file(group, source)}]])\n"
                        for group, source in groups.items())
        text = self.execute("cmake", "-DNM=nm", f"-DEXPORTS={SOURCE}/cmake/exported_symbols.txt",
                            f"-DSEALED={self.object_file('sealed', sealed)}",
                            f"-DLISTS={self.write('lists.cmake', lists)}",
                            "-P", SOURCE / "cmake/check_layers.cmake", status=status)
        return " ".join(text.split())

    def test_only_the_worker_calls_opencl(self):
        source = "void clFinish(void); void finish(void) { clFinish(); }"
        self.check(0, worker=source)
        self.assertIn("others.c calls OpenCL, which only the worker may: clFinish",
                      self.check(1, others=source))

    def test_circle(self):
        text = self.check(1, worker="void b(void); void a(void) { b(); }",
                          others="void a(void); void b(void) { a(); }")
        self.assert_holds(text, "circle", "worker.c uses b", "others.c uses a")

    def test_names_outside_the_api(self):
        self.assertIn(": median", self.check(1, library="int ocl_median, median;"))
        self.assertIn(": buffer", self.check(1, sealed="int buf, buffer;", worker="int buffer;"))


if __name__ == "__main__":
    support.main()
