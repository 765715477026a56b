#!/usr/bin/env python3
"""Cuts each function of a GNU listing at random, and holds the part's answers against the whole's.

usage: objdump -d FILE | parts.py TYPEANN [SEED]
"""

import random
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator

LABEL = re.compile(r"([0-9a-f]+) <(.*)>:$")
INSTRUCTION = re.compile(r" *([0-9a-f]+):\t.*\t")
COMMENT = re.compile(r"\t# ((?:data-type|calls): [^\t]*)")


def answers(typeann: str, listing: str) -> dict[int, set[str]]:
    output = subprocess.run([typeann], input=listing, text=True, stdout=subprocess.PIPE,
                            check=True).stdout
    return {int(match[1], 16): set(COMMENT.findall(line)) for line in output.splitlines()
            if (match := INSTRUCTION.match(line))}


def cut(paragraph: str, chance: random.Random) -> str:
    """A function's head, its tail or its middle, labelled as by --start-address."""
    first, *lines = paragraph.strip("\n").split("\n")
    label = LABEL.match(first)
    starts = [number for number, line in enumerate(lines) if INSTRUCTION.match(line)]
    if not label or len(starts) < 3:
        return paragraph
    low, high = sorted(chance.sample(starts[1:], 2))
    low, high = chance.choice([(0, high), (low, len(lines)), (low, high)])
    if low:
        address = int(lines[low].partition(":")[0], 16)
        first = f"{address:016x} <{label[2]}+{address - int(label[1], 16):#x}>:"
    return "\n".join([first, *lines[low:high]])


def compare(typeann: str, listing: str, seeds: range) -> Iterator[tuple[str, int]]:
    """A verdict and an address for each instruction that the part or the whole has answers for."""
    whole = answers(typeann, listing)
    for seed in seeds:
        chance = random.Random(seed)
        parts = "\n\n".join(cut(paragraph, chance) for paragraph in listing.split("\n\n"))
        for address, said in answers(typeann, parts + "\n").items():
            if said:
                yield ("same" if said == whole[address] else
                       "different" if whole[address] else "only in the part"), address
            elif whole[address]:
                yield "silent", address


def main() -> None:
    seed = int(sys.argv[2]) if len(sys.argv) > 2 else 1
    verdicts = compare(sys.argv[1], sys.stdin.read(), range(seed, seed + 1))
    for verdict, count in Counter(verdict for verdict, _ in verdicts).most_common():
        print(f"{verdict}: {count:,}")


if __name__ == "__main__":
    main()
