"""Describes a corpus and turns its C files into assembly with GCC's notes."""

import hashlib
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

ELF_MACHINES = {62: "x86_64", 183: "aarch64", 21: "ppc64le", 243: "riscv64"}


@dataclass(frozen=True)
class Unit:
    source: Path
    flags: list[str]


@dataclass(frozen=True)
class Corpus:
    cc: str  # a GCC driver, such as aarch64-linux-gnu-gcc
    cwd: Path  # where the compiler runs
    units: list[Unit]
    link_flags: list[str] = field(default_factory=lambda: ["-shared"])
    stub_undefined: bool = False  # give each missing symbol an address of its own
    aliases: dict[str, str] = field(default_factory=dict)  # second names of variables


def run(*command: str | Path, cwd: Path | None = None) -> str:
    """Returns the command's output; exits with its diagnostics if it fails."""
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=cwd, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise SystemExit(f"{' '.join(words)[:400]}\n{done.stderr[-4000:]}")
    return done.stdout


def gcc_for(arch: str) -> str:
    return {"ppc64le": "powerpc64le"}.get(arch, arch) + "-linux-gnu-gcc"


def objdump_for(elf: Path) -> str:
    with elf.open("rb") as file:
        machine = int.from_bytes(file.read(20)[18:], "little")
    return gcc_for(ELF_MACHINES.get(machine, "x86_64")).removesuffix("gcc") + "objdump"


def binutil(cc: str, name: str) -> str:
    return run(cc, "-dumpmachine").strip() + "-" + name


def compile_unit(corpus: Corpus, unit: Unit, work: Path) -> Path:
    """Writes X.s (RTL as comments) and X.tree (SSA names' types), unless already there."""
    key = hashlib.sha256(repr((corpus.cc, unit)).encode() + unit.source.read_bytes())
    assembly = work / f"{unit.source.stem}-{key.hexdigest()[:10]}.s"
    if not assembly.exists():
        partial = assembly.with_suffix(".partial")
        dump = f"-fdump-tree-optimized-uid={assembly.with_suffix('.tree')}"
        run(corpus.cc, *unit.flags, "-g", "-dP", dump, "-S", unit.source, "-o", partial,
            cwd=corpus.cwd)
        partial.rename(assembly)
    return assembly
