"""The binaries that are measured, each built or fetched when first asked for."""

import re
import shutil
from collections.abc import Callable
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import inputs
from build_corpus import RECIPES
from toolchain import run

ROOT = Path(__file__).resolve().parents[2]
CACHE = inputs.CACHE / "bench"


class Subject(NamedTuple):
    files: list[Path]
    options: tuple[str, ...] = ()  # what typeann needs to find the debug information


def compiled(name: str, source: Path, *flags: str) -> Path:
    output = CACHE / name
    if not output.exists():
        output.parent.mkdir(parents=True, exist_ok=True)
        run("gcc", "-O2", "-g", *flags, source, "-o", output, cwd=ROOT)
    return output


def corpus(name: str) -> Subject:
    return Subject([inputs.corpus(name)])


def kernel(name: str) -> Subject:
    return Subject([inputs.kernel(name)])


def module() -> Subject:
    return Subject([next(inputs.kernel("x86-6.12").parent.glob("usr/lib/debug/**/xfs.ko"))])


def small_object() -> Subject:
    return Subject([compiled("example.o", ROOT / "testdata/example.c", "-c")])


def thousand_objects() -> Subject:
    """typeann's own objects, copied until there are a thousand."""
    flags = ["-c", "-D_GNU_SOURCE", '-DTYPEANN_VERSION="0"', "-I.", "-Isrc"]
    originals = [compiled(f"own/{source.parent.name}-{source.stem}.o", source, *flags)
                 for source in sorted(ROOT.glob("src/*/*.c"))]
    copies = [CACHE / f"own/{number}.o" for number in range(1000)]
    for original, copy in zip(cycle(originals), copies):
        shutil.copyfile(original, copy)
    return Subject(copies)


def lto() -> Subject:
    source = RECIPES["sqlite-x86_64"](inputs.SOURCES).units[0].source
    return Subject([compiled("sqlite-lto.so", source, "-flto=auto", "-shared", "-fPIC")])


def libc() -> Subject:
    return Subject([Path(run("gcc", "-print-file-name=libc.so.6").strip()).resolve()])


def libjvm() -> Subject:
    jdk = re.findall(r"openjdk-\d+", run("apt-cache", "depends", "default-jre-headless"))[0]
    runtime, debug = (inputs.SOURCES.debian(f"{jdk}-{part}") for part in ("jre-headless", "dbg"))
    return Subject([next(runtime.glob("**/server/libjvm.so"))],
                   (f"--debug-dir={debug}/usr/lib/debug",))


SUBJECTS: dict[str, Callable[[], Subject]] = {
    **{name: partial(kernel, name) for name in inputs.KERNELS},
    **{name: partial(corpus, name) for name in RECIPES if name.startswith("sqlite")},
    "sqlite-lto": lto,
    "small.o": small_object,
    "1000.o": thousand_objects,
    "xfs.ko": module,
    "libc": libc,
    "libjvm": libjvm,
}
