"""Times typeann as a ratio to objdump on the same file, and prints a Markdown table.

A benchmark is named INPUT/VARIANT. `pipe` compares `objdump | typeann` with `objdump | cat`.
The others compare typeann on a saved listing with objdump making that listing. Inputs are built
or fetched into $XDG_CACHE_HOME/typeann on first use (about 8 GB for all).
"""

import argparse
import random
import re
import sys
import tempfile
from collections.abc import Iterator
from fnmatch import fnmatch
from functools import cache
from pathlib import Path
from typing import NamedTuple

import measure
from inputs import TYPEANN
from measure import Command, Cost
from subjects import SUBJECTS, Subject
from tables import markdown_row
from toolchain import objdump_for, run

KERNEL = "x86-6.12"
DIALECTS = {
    "llvm": (),
    "intel": ("-M", "intel"),
    "colour": ("--disassembler-color=on",),
    "with-source": ("-S",),
}
FEATURES = {
    "plain": "",
    "one-thread": "-j1",
    "normalize": "--normalize",
    "match": "--match={member}",
    "source": "--match={member} --source",
    "at": "--at={function}+0x0",
    "layout": "--layout={struct}",
    "samples": "--samples={samples} --layout",
    "json": "--format=json",
    "explain": "--explain",
}
# A large and a small input get every feature, and this is what is asked about them.
QUESTIONS = {
    KERNEL: {"member": "inode.i_size", "function": "vfs_read", "struct": "sock"},
    "sqlite-x86_64": {"member": "Mem.flags", "function": "sqlite3_step", "struct": "Vdbe"},
}
EXTRA_VARIANTS = {  # objdump -S would take hours on a kernel
    KERNEL: ["pipe", "function", "range", "filtered", "llvm", "intel", "colour"],
    "arm64": ["pipe"],
    "sqlite-x86_64": ["pipe", "function", "range", *DIALECTS],
}
LABEL = re.compile(rb"([0-9a-f]+) <.*>:$")
SCRATCH = tempfile.TemporaryDirectory(prefix="typeann-bench-")


class Result(NamedTuple):
    objdump: Cost
    typeann: Cost
    memory: int


def benchmarks() -> Iterator[str]:
    for name in SUBJECTS:
        for variant in [*(FEATURES if name in QUESTIONS else ["plain"]),
                        *EXTRA_VARIANTS.get(name, [])]:
            yield f"{name}/{variant}"


@cache
def subject(name: str) -> Subject:
    return SUBJECTS[name]() if name in SUBJECTS else Subject([Path(name)])


def objdump(name: str, dialect: str = "") -> Command:
    files = subject(name).files
    program = "llvm-objdump-19" if dialect == "llvm" else objdump_for(files[0])
    return [program, "-d", *DIALECTS.get(dialect, ()), *files]


def typeann(name: str, *options: str) -> Command:
    return [TYPEANN, *subject(name).options, *options]


def save(command: Command) -> tuple[Path, Cost]:
    """objdump's listing, which replaces the last one saved, and the cost of making it."""
    listing = Path(SCRATCH.name, "listing")
    measure.run([command], stdout=listing)
    return listing, measure.repeated([command])


def on_saved(command: Command, listing: Path, baseline: Cost) -> Result:
    memory = measure.peak_memory([command], listing)  # This run also warms the page cache.
    return Result(baseline, measure.repeated([command], listing), memory)


def piped(name: str) -> Result:
    pipeline = [objdump(name), typeann(name)]
    memory = measure.peak_memory(pipeline)
    # The two are close, so they take turns: a drift in the machine's speed then affects both.
    turns = [(measure.run([objdump(name), ["cat"]]), measure.run(pipeline)) for _ in range(3)]
    theirs, ours = map(measure.median, zip(*turns))
    return Result(theirs, ours, memory)


def one_function(name: str, is_halved: bool) -> Result:
    """The median of 20 random functions, or of their first halves."""
    symbols = run("nm", "--print-size", subject(name).files[0])
    functions = re.findall(r"(?m)^(\w+) (\w+) [tT] (?!__pfx_)(\w+)$", symbols)
    listing, results = Path(SCRATCH.name, "function"), []
    for start, size, function in random.Random(1).sample(functions, 20):
        middle = int(start, 16) + int(size, 16) // 2 + 1
        half = [f"--start-address=0x{start}", f"--stop-address={middle:#x}"]
        command = [*objdump(name), *(half if is_halved else [f"--disassemble={function}"])]
        measure.run([command], stdout=listing)
        results.append(on_saved(typeann(name), listing, measure.run([command])))
    return Result(measure.median([result.objdump for result in results]),
                  measure.median([result.typeann for result in results]),
                  max(result.memory for result in results))


def profile(listing: Path) -> Path:
    """Samples on one instruction with a memory operand in fifty."""
    samples, chance = Path(SCRATCH.name, "samples"), random.Random(1)
    with listing.open("rb") as lines, samples.open("wb") as out:
        for line in lines:
            if b"(%" in line and b"nop" not in line and chance.random() < 0.02:
                out.write(b"%s %d\n" % (line.partition(b":")[0].strip(), chance.randint(1, 99)))
    return samples


def filtered(listing: Path) -> Path:
    """Without its calls, which leaves only a part of nearly every function."""
    kept = Path(SCRATCH.name, "filtered")
    measure.run([["grep", "-v", "\tcall ", listing]], stdout=kept)
    return kept


class Runner:
    """Makes and times a listing once for all the features that read it."""

    def __init__(self) -> None:
        self.saved: dict[tuple[str, str], tuple[Path, Cost]] = {}

    def listing(self, name: str, dialect: str) -> tuple[Path, Cost]:
        if (name, dialect) not in self.saved:
            self.saved = {(name, dialect): save(objdump(name, dialect))}
        return self.saved[name, dialect]

    def result(self, name: str, variant: str) -> Result:
        if variant == "pipe":
            return piped(name)
        if variant in ("function", "range"):
            return one_function(name, variant == "range")
        listing, baseline = self.listing(name, variant if variant in DIALECTS else "")
        listing = filtered(listing) if variant == "filtered" else listing
        samples = profile(listing) if variant == "samples" else None
        options = [option.format(**QUESTIONS.get(name, {}), samples=samples)
                   for option in FEATURES.get(variant, "").split()]
        return on_saved(typeann(name, *options), listing, baseline)


def print_table(names: list[str]) -> bool:
    print(markdown_row("Benchmark", "objdump, ms", "typeann, ms", "Ratio", "typeann CPU, ms",
                       "Peak RssAnon, MB", head=True), flush=True)
    runner, succeeded = Runner(), True
    for name in names:
        try:
            theirs, ours, memory = runner.result(*name.rsplit("/", 1))
        except RuntimeError as error:
            print(f"{name}: {error}", file=sys.stderr)
            succeeded = False
            continue
        print(markdown_row(name, f"{theirs.wall * 1e3:,.1f}", f"{ours.wall * 1e3:,.1f}",
                           f"{ours.wall / theirs.wall:.2f}", f"{ours.cpu * 1e3:,.1f}",
                           f"{memory / 1e6:.1f}"), flush=True)
    return succeeded


def compare_with_perf(script: Path, count: int) -> None:
    """CPU time on the same kernel functions, without the objdump that either one needs."""
    command: Command = [script, subject(KERNEL).files[0], f"--sample={count}"]
    chosen = {int(line.split()[0], 16) for line in run(*command, "--list").splitlines()}
    whole, part = Path(SCRATCH.name, "listing"), Path(SCRATCH.name, "part")
    measure.run([objdump(KERNEL)], stdout=whole)
    with whole.open("rb") as lines, part.open("wb") as out:
        wanted = True
        for line in lines:
            if label := LABEL.match(line):
                wanted = int(label[1], 16) in chosen
            if wanted or line.startswith(b"Disassembly"):
                out.write(line)
    theirs, ours = measure.own_cpu(command, "perf"), measure.repeated([typeann(KERNEL)], part).cpu
    print()
    print(markdown_row("Functions", "perf CPU, s", "typeann CPU, s", "Times less", head=True))
    print(markdown_row(f"{count:,}", f"{theirs:.2f}", f"{ours:.3f}", f"{theirs / ours:.0f}"))


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("patterns", nargs="*", metavar="NAME|FILE",
                        help="a benchmark, an input, a variant, a glob, or an ELF file of your own")
    parser.add_argument("--list", action="store_true", help="print the names and stop")
    parser.add_argument("--perf-answers", type=Path, metavar="SCRIPT",
                        help="compare with perf instead: `SCRIPT ELF --sample=N` runs perf annotate"
                        " on N functions, or with --list prints their addresses")
    parser.add_argument("--perf-functions", type=int, default=300, metavar="N")
    args = parser.parse_args()
    if args.perf_answers:
        compare_with_perf(args.perf_answers.resolve(), args.perf_functions)
        return 0

    names = []
    for pattern in args.patterns or ["*"]:
        found = [name for name in benchmarks()
                 if fnmatch(name, pattern) or pattern in name.split("/")]
        if not found and not Path(pattern).is_file():
            parser.error(f"{pattern} is no benchmark or file; try --list")
        names += found or [f"{pattern}/plain"]
    if args.list:
        print(*names, sep="\n")
        return 0
    return 0 if print_table(names) else 1


if __name__ == "__main__":
    sys.exit(main())
