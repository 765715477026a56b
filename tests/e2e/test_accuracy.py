"""Keeps precision and recall from falling, on a corpus made of typeann's own sources."""
import sys
import unittest

import harness

TOOLS = harness.ROOT / "tests" / "accuracy"
FLOORS = {"precision": 99.7, "recall": 98.0, "exact": 97.0}
# The scorer reads layouts through pahole, which rejects atomic types.
FLAGS = r'-O2 -fPIC -D_Atomic= -D_GNU_SOURCE -DTYPEANN_VERSION=\"0\" -I. -Isrc'


class OwnSources(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        directory = harness.scratch()
        files = sorted(file for folder in ("src", "parsers", "arch")
                       for file in (harness.ROOT / folder).rglob("*.c"))
        harness.run(sys.executable, TOOLS / "build_corpus.py", directory, "own",
                    f"--cflags={FLAGS}", "--files", *files, cwd=harness.ROOT)
        cls.corpus = (directory / "own.elf", directory / "own.truth.tsv")

    def test_answers_agree_with_gcc(self):
        report = harness.run(sys.executable, TOOLS / "score.py", *self.corpus, "--list=wrong",
                             stdin=harness.annotate(self.corpus[0])).decode()
        figures = dict(word.split("=") for word in report.splitlines()[-1].split()[1:])
        self.assertGreater(int(figures["all"]), 1000)
        for name, floor in FLOORS.items():
            with self.subTest(name):
                self.assertGreaterEqual(float(figures[name].rstrip("%")), floor, report)

    def test_scorer_rejects_spoiled_answers(self):
        report = harness.run(sys.executable, TOOLS / "selftest.py", *self.corpus)
        self.assertNotIn(b"FAIL", report)


if __name__ == "__main__":
    unittest.main()
