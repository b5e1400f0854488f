"""benchmark_track bisect, on a small repository that builds the faulty driver.

The search's own logic is tested with a scripted runner, which no load on the machine can upset.
"""
import os
import signal
import subprocess
import unittest
from pathlib import Path

from support import (BUILD, SOURCE, copy_small_faulty_driver, needs, needs_pocl,
                     shared_kernel_cache, wait_until)
from track_support import TRACK, TrackTest

HERE = Path(__file__).resolve().parent
BUILD_FAULTY_DRIVER = ('cmake -B build -DFAULTY_DRIVER_DEFAULT="$(cat driver.txt)" && '
                       "cmake --build build")


@needs("git")
class BisectTest(TrackTest):
    def setUp(self):
        super().setUp()
        self.repository, self.scratch = self.folder / "the driver", self.folder / "scratch"
        self.repository.mkdir()
        self.scratch.mkdir()
        self.environment = {name: value for name, value in os.environ.items()
                            if not name.startswith("GIT_")}
        self.environment.update(TMPDIR=str(self.scratch), GIT_CONFIG_GLOBAL=os.devnull)
        self.git("init", "--initial-branch=main")

    def git(self, *arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        return subprocess.check_output(["git", *identity, *arguments], cwd=self.repository,
                                       env=self.environment, text=True).strip()

    def commit_each(self, *contents):
        """A commit for each content of driver.txt."""
        commits = []
        for content in contents:
            (self.repository / "driver.txt").write_text(content)
            self.git("add", ".")
            self.git("commit", "--allow-empty", "-m", f"Step {len(commits)}")
            commits.append(self.git("rev-parse", "HEAD"))
        return commits

    def snapshot(self):
        return {path: path.read_bytes() for path in self.repository.rglob("*") if path.is_file()}

    def bisect(self, *options, status=0):
        """Also checks that the checkout is as it was, and that nothing is left behind."""
        (self.repository / "driver.txt").write_text("work in progress")
        before = self.snapshot()
        text = self.track("bisect", "--repo", self.repository, *options, status=status,
                          env=self.environment)
        self.assertEqual(self.snapshot(), before)
        self.assertEqual(list(self.scratch.glob("clafoutis-bisect-*")), [])
        return text


@needs_pocl
class FaultyDriver(BisectTest):
    def search(self, faults, *options):
        copy_small_faulty_driver(self.repository)
        commits = self.commit_each("", "", "", faults, faults)
        self.environment.update(shared_kernel_cache(), XDG_CACHE_HOME=str(self.folder / "cache"))
        text = self.bisect("--good", commits[0], "--bad", "main", "--build", BUILD_FAULTY_DRIVER,
                           "--driver", "build/libfaulty_driver.so", *options)
        return text, commits[3]

    def test_finds_a_failure(self):
        text, culprit = self.search("skip_work", "-c", "strided_copy/copy_rect")
        self.assertIn(f"first failing commit for strided_copy/copy_rect is {culprit}", text)

    def test_finds_a_failure_of_a_saved_case(self):
        text, culprit = self.search("skip_work", "--cases", SOURCE / "docs/examples/cases",
                                    "-c", "saxpy", "--runner", "utest_run")
        self.assertIn(f"first failing commit for saxpy is {culprit}", text)

    def test_finds_a_slowdown(self):
        # So large that a busy machine can neither hide it nor mimic it.
        text, culprit = self.search("slowdown=20", "-c", "copy_buffer_to_image/640x480",
                                    "--max-time", 90)
        self.assertIn(f"first slow commit for copy_buffer_to_image/640x480 is {culprit}", text)


class Scripted(BisectTest):
    """driver.txt says what scripted_runner.py is to answer, or "broken" to fail the build."""

    def options(self, good, bad="main", build="! grep broken driver.txt && cp driver.txt built"):
        return ["--good", good, "--bad", bad, "--build", build, "--driver", "built", "-c", "case",
                "--runner", HERE / "scripted_runner.py", "--max-time", "10"]

    def search(self, *contents, status=0):
        self.commits = self.commit_each(*contents)
        return self.bisect(*self.options(self.commits[0]), status=status)

    def test_skips_what_does_not_build_load_or_pass(self):
        text = self.search("same", "broken", "unloadable", "fail", "faster", "slower", "slower",
                           "fail", "broken", "unloadable", "broken", "slower")
        self.assertIn(f"first slow commit for case/a is {self.commits[5]}", text)

    def test_a_commit_that_cannot_be_judged_is_not_blamed(self):
        for content in ["broken", "unloadable", "fail"]:
            with self.subTest(content):
                self.assertRegex(self.search("same", content, "slower", status=2),
                                 r"one of:\n\w+ Step 2\n\w+ Step 1\n$")

    def test_finds_a_crash(self):
        text = self.search("same", "slower", "skip", "same", "crash", "crash")
        self.assertIn(f"first failing commit for case/a is {self.commits[4]}", text)

    def test_an_unsure_verdict_gets_more_time(self):
        text = self.search("same", "same after 90", "slower after 30", "slower after 30")
        self.assertIn(f"is {self.commits[2]}", text)
        self.assertIn("trying again for up to 90 s", text)

    def test_an_unsure_verdict_is_never_guessed(self):
        message = self.search("same", "same", "same after 999", "slower", "slower", status=2)
        self.assertRegex(message, r"one of:\n\w+ Step 3\n\w+ Step 2\n$")

    def test_neighbours(self):
        self.assertIn("Step 1", self.search("same", "slower").splitlines()[-1])

    def test_a_good_commit_on_a_release_branch(self):
        commits = self.commit_each("same", "same", "slower", "slower")
        self.git("switch", "--quiet", "-c", "release", commits[0])
        self.commit_each("faster")
        self.assertIn(f"is {commits[2]}", self.bisect(*self.options("release")))

    def test_a_fault_from_before_a_release_branch_blames_no_one(self):
        for later in 1, 3:
            with self.subTest(later):
                base, *_, bad = self.commit_each(*["fail"] * (1 + later))
                self.git("switch", "--quiet", "--detach", base)
                good, = self.commit_each("pass")
                self.assertIn(f"older than the range: {base}",
                              self.bisect(*self.options(good, bad), status=2))

    def test_another_failure_takes_no_blame(self):
        for other in "crash", "fail at other.c:9":
            with self.subTest(other):
                text = self.search("pass", other, other, "pass", "fail at a.c:1")
                self.assertIn(f"is {self.commits[4]}", text)
        self.assertIn("one of", self.search("pass", "crash", "fail", status=2))

    def test_a_crash_in_another_call_takes_no_blame(self):
        other, sought = "crash during clBuildProgram", "crash during clFinish"
        text = self.search("pass", other, other, "pass", sought, sought)
        self.assertIn(f"is {self.commits[4]}", text)

    def test_finds_a_check_that_broke_beside_a_known_fault(self):
        text = self.search("a=fail b=pass", "a=crash b=pass", "a=fail b=fail", "a=fail b=fail")
        self.assertIn(f"is {self.commits[2]}", text)

    def test_finds_a_lost_feature(self):
        text = self.search("pass", "pass", "skip", "skip")
        self.assertIn(f"is {self.commits[2]}", text)

    def test_a_file_left_by_the_bad_build_takes_no_blame(self):
        commits = self.commit_each("pass", "pass", "pass", "fail", "fail")
        build = "{ [ -f generated ] || cp driver.txt generated; } && cp generated built"
        text = self.bisect(*self.options(commits[0], build=build))
        self.assertIn(f"The search led to {commits[1]}", text)
        self.assertIn(f"for case/a is {commits[3]}", text)

    def test_an_intermittent_fault(self):
        text = self.search("pass", "pass", *["fail every 2"] * 2, "fail every 3", "fail every 2")
        self.assertIn("fails in 5 of 10 runs", text)
        self.assertIn(f"for case/a is {self.commits[2]}", text)

    def test_a_fault_that_the_good_commit_has_too_blames_no_one(self):
        self.assertRegex(self.search("fail every 3", "fail", status=2),
                         "no commit can be blamed.*has the fault too")

    def test_a_partial_clone(self):
        commits = self.commit_each("same", "faster", "slower", "slower after 1")
        self.git("config", "uploadpack.allowFilter", "true")
        self.git("clone", "--quiet", "--filter=blob:none", "--origin=upstream",
                 self.repository.as_uri(), self.folder / "partial")
        self.repository = self.folder / "partial"
        self.assertIn("?", self.git("rev-list", "--objects", "--missing=print", "HEAD"))
        self.assertIn(f"is {commits[2]}", self.bisect(*self.options(commits[0])))

    def test_a_submodule_with_a_relative_url(self):
        self.environment["GIT_ALLOW_PROTOCOL"] = "file"
        self.commit_each("same")
        self.git("clone", "--quiet", ".", self.folder / "library")
        self.git("submodule", "--quiet", "add", "../library")
        commits = self.commit_each("same", "slower")
        self.git("clone", "--quiet", ".", self.folder / "far" / "away")
        build = "git submodule update --init && test -f library/driver.txt && cp driver.txt built"
        for self.repository in self.repository, self.folder / "far" / "away":
            self.assertIn(f"is {commits[1]}", self.bisect(*self.options(commits[0], build=build)))

    def test_the_ends_are_checked(self):
        good, broken, fails, unsure, same = self.commit_each(
            "same", "broken", "fail", "slower after 999", "same")
        for options, message in [
            (self.options(good, same), "neither fails nor is slower"),
            (self.options(good, unsure), "cannot tell"),
            (self.options(fails, same), "does not pass at the good commit"),
            (self.options(good, broken), "bad commit: the build exits with 1\nbroken"),
            (self.options(same, good), "must come after"),
            (self.options("v9"), "no commit 'v9'"),
            (self.options(good, build="true"), "does not make built"),
            (self.options(good) + ["--driver", "/usr/lib/x.so"], "relative"),
            (self.options(good) + ["--runner", BUILD / "utest_run"], "matches 'case'"),
        ]:
            with self.subTest(message):
                self.assertIn(message, self.bisect(*options, status=2))

    def test_in_a_git_hook(self):
        self.commit_each("same", "same", "slower")
        self.environment.update(GIT_DIR=str(self.repository / ".git"),
                                GIT_WORK_TREE=str(self.repository))
        self.assertIn("Step 2", self.bisect(*self.options("main~2")).splitlines()[-1])

    def test_an_interrupt_ends_the_build_and_leaves_nothing(self):
        self.commit_each("same", "slower")
        started = self.folder / "started"
        options = self.options("main~1", build=f"touch '{started}'; sleep 600")
        with subprocess.Popen([TRACK, "bisect", *options], cwd=self.repository, text=True,
                              env=self.environment, stdout=subprocess.DEVNULL,
                              stderr=subprocess.PIPE) as process:
            wait_until(started.exists)
            process.send_signal(signal.SIGINT)
            self.assertIn("interrupted", process.communicate(timeout=300)[1])
        self.assertEqual(list(self.scratch.iterdir()), [])


if __name__ == "__main__":
    unittest.main()
