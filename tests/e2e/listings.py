"""A program for the tests of listings, and the check that they all make."""
import unittest

import harness

# Its labels and comments are meant to look like lines of a listing under objdump -S.
SOURCE = """
struct node { struct node *next; long value; int count; char tag[12]; };
struct ops { int (*open)(struct node *); int (*read)(struct node *, long); };
int total;
long table[10];
static struct node spare;
void report(long value) __attribute__((cold));

long sum(struct node *p)
{
    long s = 0;
    while (p) {
        if (p->value < 0) {
            report(p->value);
            p->count = 3;
        }
        s += p->value;
        __atomic_fetch_add(&p->count, 1, __ATOMIC_SEQ_CST);
dead:\tp = p->next;
    }
    face:\tif (s > 99)
        total = -1;
/*
other.o:     file format elf64-x86-64
Disassembly of section .other:
0000000000000000 <quoted>:
   0:\t48 8b 47 78          \tmov    0x78(%rdi),%rax
*/
    table[3] = 0x112233445566;
    return s;
}

int run(struct ops *ops, struct node *p)
{
    return ops->read(p, p->tag[2]) + spare.count++;
}

static __attribute__((noinline)) long pick(struct node *p, int n)
{
    return p->tag[n] + table[n];
}

long last(struct node *p, int n)
{
    return pick(p, n) + pick(p->next, n + 1) + p->value;
}
"""

MAIN = """
struct node;
long sum(struct node *);
void report(long value) {}
int main(void) { return sum(0); }
"""


def build(flags="-O2", **options):
    return harness.build(SOURCE, flags, **options)


class ListingTest(unittest.TestCase):
    maxDiff = None

    def annotated(self, listing, *options, **how):
        """The output, after checking that the run was clean and kept every byte."""
        result = harness.typeann(*options, stdin=listing, **how)
        self.assertEqual((result.status, result.stderr), (0, ""))
        self.assertEqual(harness.strip_comments(result.stdout), listing)
        return result.stdout

    def answers(self, listing, *options, **how):
        return harness.comments(self.annotated(listing, *options, **how))

    def expected(self, path, *flags):
        """The answers for GNU objdump's default listing, which others must equal."""
        found = self.answers(harness.objdump(path, *flags))
        self.assertIn("node +0x8 (value)", "\n".join(found))
        return found

    def assert_refused(self, listing, words, *options, **how):
        """Nothing is annotated, and one message has these words."""
        result = harness.typeann(*options, stdin=listing, **how)
        self.assertEqual(result.stdout, listing)
        self.assertEqual(len(result.stderr.splitlines()), 1, result.stderr)
        self.assertIn(words, result.stderr)
        self.assertEqual(result.status, 2)
