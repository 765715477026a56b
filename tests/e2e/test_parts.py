"""Listings that hold less than a function, or several with no symbol between them."""
import re
import shutil
import sys
import unittest
from collections import Counter

import harness

sys.path.append(str(harness.ROOT / "tests" / "accuracy"))
import parts  # noqa: E402

SOURCE = """
struct row { long key, value; };
struct table { long count; struct row rows[64]; };
struct pair { int low, high; };
void use(const void *);

long total(struct table *table)
{
    long sum = 0;
    for (long i = 0; i < table->count; i++) {
        sum += table->rows[i].value;
        use(&sum);
    }
    return sum;
}

static __attribute__((noinline)) int first(void) { struct pair p; use(&p); return p.high; }
static __attribute__((noinline)) long second(void) { struct row r; use(&r); return r.value; }
long both(void) { return first() + second(); }
"""
PADDED = """
struct row { long key, value; };
long use(struct row *);

long padded(long key)
{
    if (__builtin_expect(!key, 1))
        return use(0) + 1;
    struct row row;
    row.key = key;
    return use(&row) + 2;
}
"""
ANSWER = re.compile(rb"^ *([0-9a-f]+):.*\t# data-type: (.*?)(?: \[.*)?$", re.MULTILINE)


def answers(output):
    return {int(address, 16): answer for address, answer in ANSWER.findall(output)}


class Parts(unittest.TestCase):
    def test_a_range_gets_fewer_answers_and_no_others(self):
        program = harness.build(SOURCE)
        listing = harness.objdump(program, "--disassemble=total", "-w")
        whole = answers(harness.typeann(stdin=listing).stdout)
        self.assertIn(b"struct table +0x10 (rows[].value)", whole.values())
        starts = [int(at, 16) for at in re.findall(rb"^ +([0-9a-f]+):\t", listing, re.MULTILINE)]
        for cut in starts[1:]:
            for low, high in (starts[0], cut), (cut, starts[-1]):
                if low == high:
                    continue
                part = harness.annotate(program, f"--start-address={low}", f"--stop-address={high}")
                with self.subTest(low=low, high=high):
                    self.assertLessEqual(answers(part).items(), whole.items())

    def test_random_parts_of_the_cases_agree_with_the_wholes(self):
        verdicts = Counter()
        for arch in harness.ARCHES:
            for name in ("arrays", "control", "evidence", "members", "overruns"):
                program = harness.build(harness.ROOT / "tests" / "cases" / f"{name}.c", arch=arch)
                listing = harness.objdump(program).decode()
                for verdict, address in parts.compare(harness.TYPEANN, listing, range(12)):
                    self.assertIn(verdict, ("same", "silent"), f"{name} on {arch} at {address:#x}")
                    verdicts[verdict] += 1
        self.assertGreater(verdicts["same"], verdicts["silent"] / 4)

    def test_a_range_that_starts_in_padding_has_the_frame_of_the_code_after_it(self):
        program = harness.build(PADDED, "-O2 -falign-jumps=32")
        listing = harness.objdump(program)
        padding = re.search(rb"(?m)^ *([0-9a-f]+):.*\tret *\n *([0-9a-f]+):.*nop",
                            listing[listing.index(b"<padded>"):])[2].decode()
        self.assertIn(b"struct row +0 (key)",
                      harness.annotate(program, f"--start-address=0x{padding}"))

    def test_functions_without_symbols_keep_their_own_variables(self):
        program = harness.build(SOURCE)
        stripped = shutil.copy(program, harness.scratch())
        harness.run("objcopy", "--strip-symbol=first", "--strip-symbol=second", stripped)
        whole = answers(harness.annotate(program))
        self.assertIn(b"struct row +0x8 (value)", whole.values())
        self.assertEqual(answers(harness.annotate(stripped)), whole)


if __name__ == "__main__":
    unittest.main()
