"""Each core entry point that the ICD loader exports has a variant that calls it.

A variant of the runtime_call cases is named after its call; lib/misuse.c fails it otherwise.
"""

import re
import subprocess
import unittest

from support import BUILD, main, needs

# Extensions, and sharing with OpenGL.
NOT_CORE = re.compile(r"(KHR|EXT|INTEL|OCLICD)$|GL")


def output(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@needs("ldd", "nm")
class EntryPoints(unittest.TestCase):
    def test_each_has_a_variant(self):
        runner = BUILD / "utest_run"
        loader, = re.findall(r"libOpenCL\S* => (\S+)", output("ldd", runner))
        exported = re.findall(r" (cl[A-Z]\w+)", output("nm", "-D", "--defined-only", loader))
        core = {name for name in exported if not NOT_CORE.search(name)}
        called = set(re.findall(r"runtime_call_\w+/(cl\w+)", output(runner, "-l")))
        self.assertIn("clSetCommandQueueProperty", core)
        self.assertEqual(core - called, set())


if __name__ == "__main__":
    main()
