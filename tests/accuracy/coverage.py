#!/usr/bin/env python3
"""Count how many memory accesses in an objdump listing carry a type.

Reads a listing on standard input: GNU or LLVM, x86-64 (AT&T syntax) or
aarch64, with or without raw bytes. An access is an instruction with an
explicit memory operand. Left out are lea, nop, prefetch and the trap
encodings, and the stack use implied by push, pop, call and ret (`push 8(%rax)`
and `call *8(%rax)` do count, for their operand).

An access is typed when its line, or its row in --answers, holds the marker.
"(stack operation)" speaks of the implied stack use, so it types no operand.
The member column counts answers of the form `TYPE +0x10 (member)`, the class
column those like `(stack canary)`; both are part of typed.
"""

import argparse
import re
import signal
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TextIO

MARKER = "# data-type:"
HEADER = re.compile(r"([0-9a-f]+) <(.*)>:$")
INSTRUCTION = re.compile(
    r" *([0-9a-f]+):\s+(?:(?:[0-9a-f]{2} )*[0-9a-f]{2}\s*\t|[0-9a-f]{8}\s*\t)?"
    r"(?:(?:lock|rep[nez]*|[c-gs]s|notrack|bnd|data16|addr32"
    r"|xacquire|xrelease|rex\S*|\{\w+\})\s+)*"
    r"([a-z][\w.]*)\s*([^#</\n]*)"
)
MEMBER = re.compile(r"[^*] [+-](?:0x)?[0-9a-f]+ \(.+\)")

X86_NO_ACCESS = ("lea", "nop", "prefetch", "ud0", "ud1")
X86_BRANCH = ("j", "call", "loop", "xbegin", "lcall", "ljmp")
X86_ABSOLUTE = re.compile(r"(?:^|, ?)-?(?:0x[0-9a-f]+|\d+)(?:,|\s*$)")
ARM_MEMORY = re.compile(r"\[(sp|x\d+)(?:, ([wx]))?")


class Access(NamedTuple):
    address: str
    kind: str
    line: str


class Row(NamedTuple):
    kind: str
    accesses: int
    typed: int
    member: int
    classed: int


def x86_class(mnemonic: str, operands: str) -> str | None:
    if mnemonic.startswith(X86_NO_ACCESS):
        return None
    operands = operands.replace("(%dx)", "").replace("%st(", "%st")  # ports, x87 registers
    segment = "%gs:" in operands or "%fs:" in operands
    inside = operands.partition("(")[2].partition(")")[0]
    if mnemonic.startswith(X86_BRANCH):
        indirect = operands.startswith("*") and (inside or segment or operands[1] != "%")
        return "indirect call/jmp" if indirect else None
    if segment:
        return "%gs/%fs"
    if not inside:
        return "absolute" if X86_ABSOLUTE.search(operands) else None
    if "%es:" in operands or "%ds:" in operands or mnemonic.startswith("lods"):
        return "string"
    if inside == "%rip":
        return "rip-relative"
    if inside.startswith("%rsp"):
        return "rsp-based"
    if "," in inside:
        return "indexed"
    return "rbp-based" if inside == "%rbp" else "register-based"


def arm_class(mnemonic: str, operands: str) -> str | None:
    if mnemonic.startswith(("prf", "rprf")):
        return None
    match = ARM_MEMORY.search(operands)
    if not match:
        return "pc-relative" if mnemonic in ("ldr", "ldrsw") else None
    if match[1] in ("sp", "x29"):
        return "sp/x29 pair" if mnemonic in ("ldp", "stp") else "sp/x29 single"
    return "indexed" if match[2] else "register-based"


def read_functions(file: TextIO) -> dict[str, int | None]:
    """Map each name or hex address to the size in the next column, if there is one."""
    rows = (line.split() for line in file if line.strip())
    return {row[0]: int(row[1]) if row[1:] and row[1].isdigit() else None for row in rows}


def accesses(lines: Iterable[str], functions: dict[str, int | None] | None) -> Iterator[Access]:
    classify = x86_class
    wanted = functions is None
    end = 0  # where the chosen function stops, if its size is known
    lock_at = ""  # LLVM prints the lock prefix on a line of its own
    for line in lines:
        if line.endswith(">:\n") and (header := HEADER.match(line)):
            start = int(header[1], 16)
            if functions is not None and not (end and start < end):
                key = header[2] if header[2] in functions else f"{start:x}"
                wanted = key in functions
                size = functions.get(key)
                end = start + size if size else 0
        elif "file format " in line:
            classify = arm_class if "aarch64" in line else x86_class
        elif wanted and not line.endswith("nop\n") and (match := INSTRUCTION.match(line)):
            address, mnemonic, operands = match.groups()
            address, lock_at = lock_at or address, address if mnemonic == "lock" else ""
            if classify is arm_class:  # there "#" starts an immediate, not a comment
                operands = line[match.start(3):].partition("//")[0].partition("# ")[0]
            if operands and (kind := classify(mnemonic, operands)):
                if not end or int(address, 16) < end:
                    yield Access(address.lstrip("0"), kind, line)


def answers_of(found: Iterable[Access], marker: str = MARKER,
               answers: dict[str, str] | None = None) -> Iterator[tuple[Access, str]]:
    for access in found:
        text = access.line if answers is None else answers.get(access.address, "")
        answer = text.partition(marker)[2].strip()
        yield access, "" if answer == "(stack operation)" else answer


def count(answered: Iterable[tuple[Access, str]]) -> list[Row]:
    """A row for each kind of operand, and a last one for all."""
    total: Counter[str] = Counter()
    typed: Counter[str] = Counter()
    member: Counter[str] = Counter()
    classed: Counter[str] = Counter()
    for access, answer in answered:
        total[access.kind] += 1
        typed[access.kind] += bool(answer)
        member[access.kind] += bool(MEMBER.search(answer.partition("\t")[0]))
        classed[access.kind] += answer.startswith("(")
    if not total:
        sys.exit("no memory access found in the listing")
    rows = [Row(kind, n, typed[kind], member[kind], classed[kind])
            for kind, n in total.most_common()]
    return [*rows, Row("all", total.total(), typed.total(), member.total(), classed.total())]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--answers", type=argparse.FileType(), metavar="TSV",
                        help="take answers from rows of hexaddress<TAB>text, not from the listing")
    parser.add_argument("--functions", type=argparse.FileType(), metavar="FILE",
                        help="count only these: a name or hex address a line, then perhaps a size")
    parser.add_argument("--marker", default=MARKER,
                        help="the text that starts an answer (default: %(default)s)")
    parser.add_argument("--each", action="store_true",
                        help="print address, class and answer of each access, not the totals")
    args = parser.parse_args()
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)

    answers = None
    if args.answers:
        split = (row.partition("\t") for row in args.answers)
        answers = {address.lstrip("0"): text for address, _, text in split}
    functions = read_functions(args.functions) if args.functions else None
    listing = open(sys.stdin.fileno(), errors="replace")

    answered = answers_of(accesses(listing, functions), args.marker, answers)
    if args.each:
        for access, answer in answered:
            print(f"{access.address or 0}\t{access.kind}\t{answer}")
        return
    rows = count(answered)
    print(f"{'operand':<18}{'accesses':>10}{'share':>8}{'typed':>10}{'member':>18}{'class':>18}")
    for kind, n, *parts in rows:
        cells = "".join(f"{part:>10}{part / n:>8.1%}" for part in parts)
        print(f"{kind:<18}{n:>10}{n / rows[-1].accesses:>8.1%}{cells}")


if __name__ == "__main__":
    main()
