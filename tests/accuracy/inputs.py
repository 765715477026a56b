"""The corpora and kernels that measurements run on, built or fetched once into a cache."""

import os
import sys
from pathlib import Path

from build_corpus import RECIPES
from builder import build
from sources import Sources
from toolchain import run

HERE = Path(__file__).resolve().parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "typeann"
TYPEANN = os.environ.get("TYPEANN", str(HERE.parents[1] / "build" / "typeann"))
KERNELS = {"x86-6.12": "x86_64", "x86-new": "x86_64", "arm64": "aarch64"}
SOURCES = Sources(CACHE / "sources")


def corpus(name: str) -> Path:
    """NAME.elf, with NAME.truth.tsv beside it."""
    elf = CACHE / "corpora" / f"{name}.elf"
    if not elf.with_suffix(".truth.tsv").exists():
        print(f"building {elf}", file=sys.stderr)
        elf.parent.mkdir(parents=True, exist_ok=True)
        build(name, RECIPES[name](SOURCES), elf.parent, SOURCES.work / name)
    return elf


def kernel(name: str) -> Path:
    """The vmlinux of one of Debian's debug kernels."""
    return Path(run(HERE / "get-kernel", name).strip())
