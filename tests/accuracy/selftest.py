#!/usr/bin/env python3
"""selftest.py NAME.elf NAME.truth.tsv: scores perfect answers, then spoiled and cheating ones."""

import random
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import answers
import truth
from grade import grade
from layout import Types
from truth import Record

types = Types(Path(sys.argv[1]))
records = [r for r in truth.read(Path(sys.argv[2])) if r.kind != "global" and r.operands == 1]
random.seed(1)
records = random.sample(records, min(len(records), 5000))
by_leaf: dict[str, list[Record]] = {}
for record in records:
    by_leaf.setdefault(record.leaf, []).append(record)


def text(root: str, offset: int, path: str) -> str:
    return f"struct {root} +{hex(offset) if offset else 0}" + (f" ({path})" if path else "")


def copy_of(other: Record) -> str:
    return text(other.root, other.offset, other.path)


def namesake(record: Record) -> str:
    others = [r for r in random.choices(by_leaf[record.leaf], k=20) if r.root != record.root]
    return copy_of(others[0]) if others else ""


def every_member(record: Record) -> str:
    members = types.records(record.root)[0].element.members
    return text(record.root, record.offset, ", ".join(member.name for member in members))


# How to answer, then the least and the most that `exact` and `precision` may be, in percent.
TRIALS: dict[str, tuple[Callable[[Record], str], tuple[int, int], tuple[int, int]]] = {
    "perfect": (copy_of, (100, 100), (100, 100)),
    "no PATH": (lambda r: text(r.root, r.offset, ""), (0, 0), (100, 100)),
    "OFF + 8": (lambda r: text(r.root, r.offset + 8, r.path), (0, 15), (0, 15)),
    "OFF + 8, no PATH": (lambda r: text(r.root, r.offset + 8, ""), (0, 0), (0, 15)),
    "another line's answer": (lambda r: copy_of(random.choice(records)), (0, 5), (0, 5)),
    "invented TYPE": (lambda r: text("x" + r.root, r.offset, r.path), (0, 0), (0, 0)),
    "same leaf, other TYPE": (namesake, (0, 50), (0, 70)),
    "every member listed": (every_member, (0, 10), (0, 15)),
    "second guess": (lambda r: f"int +0\t{answers.MARK}{copy_of(r)}", (0, 0), (0, 0)),
    "all (stack operation)": (lambda r: "(stack operation)", (0, 0), (0, 0)),
}

failed = 0
for name, (answer, exact_range, precision_range) in TRIALS.items():
    given = answers.read((f"{r.address:x}\t{answers.MARK}{answer(r)}" for r in records), tsv=True)
    counts = Counter(grade(r, given[r.address], types).verdict for r in records)
    good = counts["right"] + counts["union"]
    exact = 100 * counts["right"] / len(records)
    precision = 100 * good / (good + counts["wrong"] or 1)
    passed = (exact_range[0] <= exact <= exact_range[1]
              and precision_range[0] <= precision <= precision_range[1])
    failed += not passed
    print(f"{'ok  ' if passed else 'FAIL'} {name:24} exact={exact:.2f}% precision={precision:.2f}%")
print(f"{len(TRIALS) - failed} passed, {failed} failed")
sys.exit(failed > 0)
