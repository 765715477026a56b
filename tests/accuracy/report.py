#!/usr/bin/env python3
"""Measures typeann's precision, recall and coverage, and prints them as Markdown tables.

A corpus is scored against GCC's own record. A kernel, or any x86-64 or aarch64 ELF file, gets
its coverage counted. The first run builds the corpora (a few minutes each) and fetches the
kernels (2 GB each) into $XDG_CACHE_HOME/typeann.
"""

import argparse
import re
import subprocess
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import coverage
import inputs
import score
from build_corpus import RECIPES
from tables import markdown_row
from toolchain import objdump_for

THUNK_CALL = re.compile(r"\t(?:cs )?(?:call|jmp) +\w+ <\w*__x86_indirect_thunk_\w+>")


def annotated(elf: Path) -> Iterator[str]:
    with subprocess.Popen([objdump_for(elf), "-d", elf], stdout=subprocess.PIPE) as objdump:
        with subprocess.Popen([inputs.TYPEANN], stdin=objdump.stdout, stdout=subprocess.PIPE,
                              errors="replace") as typeann:
            yield from typeann.stdout or ()
    if objdump.returncode or typeann.returncode:
        raise SystemExit(f"{elf}: objdump or typeann failed")


def counting_thunks(lines: Iterable[str], named: Counter[bool]) -> Iterator[str]:
    for line in lines:
        if "_indirect_thunk_" in line and THUNK_CALL.search(line):
            named["# calls:" in line] += 1
        yield line


def print_scores(names: list[str]) -> None:
    print(markdown_row("Corpus", "Accesses", "Recall", "Exact", "Precision", "Vague", head=True))
    for name in names:
        elf = inputs.corpus(name)
        counts = score.members(elf, annotated(elf))
        rates = (f"{rate:.2f}%" for rate in score.rates(counts).values())
        print(markdown_row(name, f"{counts.total():,}", *rates), flush=True)
    print()


def print_coverage(names: list[str]) -> None:
    print(markdown_row("Binary", "Accesses", "Typed", "To a member", "Thunk calls named",
                       head=True))
    for name in names:
        elf = inputs.kernel(name) if name in inputs.KERNELS else Path(name)
        named: Counter[bool] = Counter()
        lines = counting_thunks(annotated(elf), named)
        row = coverage.count(coverage.answers_of(coverage.accesses(lines, None)))[-1]
        print(markdown_row(name, f"{row.accesses:,}", f"{row.typed / row.accesses:.1%}",
                           f"{row.member / row.accesses:.1%}",
                           f"{named[True] / named.total():.1%}" if named else ""), flush=True)


def main() -> None:
    known = [*RECIPES, *inputs.KERNELS]
    parser = argparse.ArgumentParser(prog="./dev accuracy", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME|FILE", default=known,
                        help="default: " + " ".join(known))
    names = parser.parse_args().names
    for name in names:
        if name not in known and not Path(name).is_file():
            parser.error(f"{name} is no corpus, kernel or file")
    if corpora := [name for name in names if name in RECIPES]:
        print_scores(corpora)
    if binaries := [name for name in names if name not in RECIPES]:
        print_coverage(binaries)


if __name__ == "__main__":
    main()
