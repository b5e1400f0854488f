"""benchmark_track merge."""
import re
import unittest

from support import SOURCE
from track_support import TrackTest, device, figure, outcome


class Merge(TrackTest):
    def shard(self, name, index, count=3, selection="abc", results=None, **changes):
        about = {"runner": "utest_run", "id": name, "duration": 2, "complete": True,
                 "driver": {"build": "f", "fingerprint": name}, "devices": [device()],
                 "host": {"name": name}, "seed": 1, "expectations": [f"/{name}/my-fails.txt"],
                 "shard": {"index": index, "count": count, "selection": selection}}
        results = [outcome(f"case{index}", "fail", output="x")] if results is None else results
        return self.write_run(name, results, **about | changes)

    def refusal(self, *files):
        message = self.track("merge", "-o", "all.json", *files, status=2)
        self.assertFalse((self.folder / "all.json").exists())
        return message

    def test_joins_shards_given_in_any_order(self):
        files = [self.shard(f"{index}.json", index) for index in (3, 1, 2)]
        self.track("merge", "-o", "all.json", *files)
        merged = self.read_json("all.json")
        self.assertEqual([(r["name"], r["status"], r["output"]) for r in merged["results"]],
                         [(f"case{index}", "fail", "x") for index in (1, 2, 3)])
        self.assertEqual((merged["duration"], merged["devices"]), (6, [device()]))
        self.assertNotIn("shard", merged)
        self.track("merge", "-o", "again.json", *sorted(files))
        self.assertEqual(self.read_json("again.json"), merged)

    def test_a_shard_may_be_empty(self):
        empty = self.shard("1.json", 1, 2, results=[], devices=[], driver={})
        self.track("merge", "-o", "all.json", empty, self.shard("2.json", 2, 2))
        self.assertEqual(self.read_json("all.json")["devices"], [device()])

    def test_refuses_missing_and_repeated_shards(self):
        one, two, three = (self.shard(f"{index}.json", index) for index in (1, 2, 3))
        self.assertIn("shard 2/3 is missing", self.refusal(one, three))
        self.assertIn("shard 3/3 is missing", self.refusal(one, two))
        self.assertIn("shard 2/3 is repeated", self.refusal(one, two, two))
        self.assertIn("no shard 4/3", self.refusal(one, two, self.shard("4.json", 4)))

    def test_refuses_mismatched_shards(self):
        first = self.shard("1.json", 1, count=2)
        for key, value, cause in [
            ("count", 3, "shard.count"), ("selection", "x", "selection"), ("shard", None, "absent"),
            ("runner", "benchmark_run", "runner"), ("driver", {"build": "g"}, "driver.build"),
            ("devices", [device("Other")], "hardware"), ("complete", False, "ended early"),
            ("seed", 2, "seed"), ("expectations", [], "expectations"),
            ("expectations", ["/1.json/other-fails.txt"], "expectations"),
            ("driver", {"build": "f", "environment": {"OCL_STRICT_CONFORMANCE": "0"}}, "STRICT"),
        ]:
            with self.subTest(key):
                second = self.shard("2.json", 2, **{"count": 2, key: value})
                self.assertRegex(self.refusal(first, second), f"2.json.*{cause}")

    def test_expectations_are_told_apart_by_content(self):
        files = [self.shard(f"{i}.json", i, 2, expectations_hash=str(i)) for i in (1, 2)]
        self.assertIn("expectations_hash", self.refusal(*files))

    def test_one_source_built_in_two_folders(self):
        def shards(*codes):
            return [self.shard(f"{i}.json", i, 2, driver={"build": str(i), "code": code})
                    for i, code in enumerate(codes, 1)]
        self.assertIn("driver.code", self.refusal(*shards("a", "b")))
        self.track("merge", "-o", "all.json", *shards("a", "a"))

    def test_files_that_are_not_shards(self):
        a, b = (self.write_run(f"{name}.json", [figure(name, 1)]) for name in "ab")
        self.assertIn("a is repeated", self.refusal(a, b, a))
        self.track("merge", "-o", "all.json", a, b)
        self.assertEqual([r["name"] for r in self.read_json("all.json")["results"]], ["a", "b"])


class Examples(unittest.TestCase):
    def test_shards_share_one_build_and_the_speed_job_waits_for_them(self):
        for name, waits in [("github-actions", r"speed:\s+needs: test"),
                            ("gitlab-ci", r"(?s)stages: \[.*test,.* speed\].*stage: speed")]:
            with self.subTest(name):
                text = (SOURCE / "docs" / "examples" / f"{name}.yml").read_text()
                shards, = re.findall(r"(?sm)^ *test:$.*?^$", text)
                self.assertIn("--shard", shards)
                self.assertNotRegex(shards, "build.sh|nproc")
                self.assertRegex(text, waits)


if __name__ == "__main__":
    unittest.main()
