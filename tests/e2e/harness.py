"""What the end-to-end tests share: real compilers, real objdumps and the typeann under test.

    elf = harness.build("struct s { long a, b; }; long f(struct s *p) { return p->b; }")
    result = harness.typeann(stdin=harness.objdump(elf))
    assert "struct s +0x8 (b)" in harness.annotations(result.stdout)["f"]

Listings are bytes, since typeann must keep every byte. $TYPEANN names the program to test.
"""
import atexit
import functools
import os
import re
import shutil
import subprocess
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TYPEANN = os.path.abspath(os.environ.get("TYPEANN", ROOT / "build" / "typeann"))
TIMEOUT = 300  # Only ends a hang: no test depends on speed.

PREFIXES = {
    "x86_64": "x86_64-linux-gnu-",
    "aarch64": "aarch64-linux-gnu-",
    "ppc64le": "powerpc64le-linux-gnu-",
    "riscv64": "riscv64-linux-gnu-",
}
ARCHES = tuple(PREFIXES)
ELF_MACHINES = {62: "x86_64", 183: "aarch64", 21: "ppc64le", 243: "riscv64"}

# LLVM 14, Debian 12's default, cannot decode every instruction and lacks several flags.
OLD_LLVM_OBJDUMP = "llvm-objdump"
LLVM_OBJDUMP = "llvm-objdump-19"

C_KINDS = {"shared": ["-shared", "-fPIC"], "object": ["-c"], "program": []}
RUST_KINDS = {
    "shared": ["--crate-type=cdylib"],
    "object": ["--crate-type=lib", "--emit=obj"],
    "program": [],
}
OUTPUT_NAMES = {"shared": "case.so", "object": "case.o", "program": "case"}

COMMENT = re.compile(rb"\t# (?:data-type|calls): [^\r\n]*")
LABEL = re.compile(r"(?:[0-9a-f]+ )?<(?!\.L|L\d+>|\$)(\w+).*>.*:\s*$")

# No test may depend on the user's locale, colour settings or debuginfod servers.
ENVIRONMENT = {
    name: value for name, value in os.environ.items()
    if name not in ("DEBUGINFOD_URLS", "NO_COLOR", "LANGUAGE", "OBJDUMP")
} | {"LC_ALL": "C"}
NO_PROGRAMS = {"PATH": "/nonexistent"}


@dataclass(frozen=True)
class Result:
    """One run of typeann."""
    status: int
    stdout: bytes
    stderr: str

    @property
    def text(self):
        return self.stdout.decode(errors="replace")


def scratch():
    """A new empty directory, removed when the tests end."""
    path = tempfile.mkdtemp(prefix="typeann-test-")
    atexit.register(shutil.rmtree, path, ignore_errors=True)
    return Path(path)


def run(*command, stdin=b"", cwd=None, env=None):
    """The output of a command that has to succeed. `env` adds to the environment."""
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=cwd, env=ENVIRONMENT | (env or {}), capture_output=True,
                          input=stdin, timeout=TIMEOUT)
    if done.returncode != 0:
        output = (done.stdout[-2000:] + done.stderr).decode(errors="replace")
        raise AssertionError(f"{' '.join(words)}:\n{output}")
    return done.stdout


def tool(name, arch="x86_64"):
    """The GNU tool (gcc, objcopy, ar, ...) for an architecture."""
    return PREFIXES[arch] + name


def compiler_command(compiler, arch):
    name, *options = compiler.split()
    if name in ("gcc", "g++"):
        return [tool(name, arch), *options]
    if name in ("clang", "clang++"):
        return [name, "--target=" + PREFIXES[arch].rstrip("-"), *options]
    return [name, *options]


@functools.cache
def build(source, flags="-O2", *, arch="x86_64", compiler="gcc", kind="shared", suffix=".c"):
    """Compile with -g and return the ELF file, which is shared: copy it before changing it.

    source    a Path, or program text in the language of `suffix`; a tuple of them is linked
    flags     one string; it comes last, so "-g0" or "-lm" work
    compiler  gcc, g++, clang, clang++ (each for `arch`) or rustc
    kind      shared, object or program
    """
    directory = scratch()
    inputs = []
    for number, unit in enumerate(source if isinstance(source, tuple) else (source,)):
        if isinstance(unit, str):
            path = directory / f"unit{number}{suffix}"
            path.write_text(unit)
            unit = path
        inputs.append(unit)
    kinds = RUST_KINDS if compiler.startswith("rustc") else C_KINDS
    output = directory / OUTPUT_NAMES[kind]
    run(*compiler_command(compiler, arch), "-g", *kinds[kind], *inputs, "-o", output,
        *flags.split(), cwd=directory)
    return output


def arch_of(path):
    """The architecture of an ELF file, or of an archive's first member."""
    with open(path, "rb") as file:
        start = file.read(1 << 16)
    machine = start.find(b"\x7fELF") + 18
    return ELF_MACHINES.get(int.from_bytes(start[machine:machine + 2], "little"), "x86_64")


def objdump(path, *flags, llvm=False, env=None):
    """The listing from `objdump -d FLAGS PATH`. `llvm` is True, or names an llvm-objdump."""
    if llvm:
        program = LLVM_OBJDUMP if llvm is True else llvm
    else:
        program = tool("objdump", arch_of(path))
    return run(program, "-d", *flags, path, env=env)


def typeann(*arguments, stdin=b"", cwd=None, env=None):
    """Run the program under test. A crash or a sanitizer's report fails the test."""
    done = subprocess.run([TYPEANN, *map(str, arguments)], cwd=cwd, env=ENVIRONMENT | (env or {}),
                          input=stdin.encode() if isinstance(stdin, str) else stdin,
                          capture_output=True, timeout=TIMEOUT)
    stderr = done.stderr.decode(errors="replace")
    if done.returncode not in (0, 1, 2) or re.search(r"Sanitizer|runtime error:", stderr):
        raise AssertionError(f"typeann crashed with status {done.returncode}:\n{stderr}")
    return Result(done.returncode, done.stdout, stderr)


def annotate(path, *flags, llvm=False, options=()):
    """The output of `objdump -d FLAGS PATH | typeann OPTIONS`, which has to succeed."""
    result = typeann(*options, stdin=objdump(path, *flags, llvm=llvm))
    if result.status != 0:
        raise AssertionError(f"typeann exited with status {result.status}:\n{result.stderr}")
    return result.stdout


def strip_comments(output):
    """typeann's output without its comments, which should be its input."""
    return COMMENT.sub(b"", output)


def comments(output):
    """The comments of each annotated line, in order."""
    return [found.decode(errors="replace").strip() for found in COMMENT.findall(output)]


def annotations(output):
    """Each function's comments as text, one line per instruction. Absent functions give ""."""
    found = defaultdict(str)
    function = ""
    for line in output.split(b"\n"):
        if label := LABEL.match(line.decode(errors="replace")):
            function = label[1]  # Without any suffix, so f.cold and f.part.0 count as f.
        for comment in comments(line):
            found[function] += comment + "\n"
    return found
