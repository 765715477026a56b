#!/usr/bin/env python3
"""Scores the data-type annotations on standard input against a corpus's truth."""

import argparse
import signal
import sys
from collections import Counter
from collections.abc import Container, Iterable
from pathlib import Path

import answers
import truth
from grade import CLASSES, grade
from layout import Types


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("elf", type=Path)
    parser.add_argument("truth", type=Path)
    parser.add_argument("--tsv", action="store_true", help="input is ADDRESS<TAB>TEXT lines")
    parser.add_argument("--list", choices=CLASSES, action="append", default=[],
                        help="also print the cases of this class")
    parser.add_argument("--globals", action="store_true",
                        help="score plain global variables instead of members")
    parser.add_argument("--functions", type=Path, metavar="FILE",
                        help="score only the functions named in FILE")
    return parser.parse_args()


def rates(counts: Counter[str]) -> dict[str, float]:
    """Percentages, as README.md defines them."""
    total, good = counts.total(), counts["right"] + counts["union"]
    fractions = {"recall": (good, total), "exact": (counts["right"], total),
                 "precision": (good, good + counts["wrong"]), "vague": (counts["scalar"], total)}
    return {name: 100 * part / (whole or 1) for name, (part, whole) in fractions.items()}


def tally(elf: Path, records: list[truth.Record], given: dict[int, list[answers.Answer]],
          listed: Container[str] = ()) -> Counter[str]:
    """Counts the records of each class, and prints those of the `listed` classes."""
    types = Types(elf)
    counts: Counter[str] = Counter()
    for record in records:
        mine = given.get(record.address, [])
        if not mine and record.instruction.startswith("lock "):
            mine = given.get(record.address + 1, [])
        verdict, reason = grade(record, mine, types)
        counts[verdict] += 1
        if verdict in listed:
            print(verdict, f"{record.address:x}", record.function, record.instruction,
                  f"{record.root} +{record.offset:#x} ({record.path})", record.expr,
                  "; ".join(answer.text for answer in mine), reason, sep="\t")
    return counts


def members(elf: Path, lines: Iterable[str], listed: Container[str] = ()) -> Counter[str]:
    """Scores an annotated listing of NAME.elf against the members in NAME.truth.tsv."""
    records = [r for r in truth.read(elf.with_suffix(".truth.tsv")) if r.kind != "global"]
    return tally(elf, records, answers.read(lines, tsv=False), listed)


def main() -> None:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    args = arguments()
    records = [r for r in truth.read(args.truth) if (r.kind == "global") == args.globals]
    if args.functions:
        wanted = set(args.functions.read_text().split())
        records = [record for record in records if record.function in wanted]
    given = answers.read(open(sys.stdin.fileno(), errors="replace"), args.tsv)
    counts = tally(args.elf, records, given, args.list)
    print(args.elf.stem, f"all={counts.total()}", *(f"{name}={counts[name]}" for name in CLASSES),
          *(f"{name}={rate:.2f}%" for name, rate in rates(counts).items()))


if __name__ == "__main__":
    main()
