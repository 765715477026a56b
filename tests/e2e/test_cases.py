"""Compile each program in tests/cases many ways and check what typeann says about it.

A case states its expectations in comments:

    // in FUNCTION: TEXT          TEXT is in one of the function's annotations
    // not in FUNCTION: TEXT      TEXT is in none of them
    // only with: COMMAND         a compiler and its flags, instead of the usual ones; may repeat
    // only on: ARCH ...          the default is all, or x86_64 alone after "only with"
    // levels: -O2 -O3            the default is -O0 -O1 -O2

To run some of them: python3 tests/e2e/test_cases.py -k basics -k thunks_x86_64
"""
import re
import unittest
from itertools import product

import harness

CASES = harness.ROOT / "tests" / "cases"
EXPECTATION = re.compile(r"// (not )?in (\w+): (.+)")
COMPILERS = {
    ("x86_64", ".c"): ["gcc", "clang"],
    ("x86_64", ".cc"): ["g++", "clang++"],
    ("x86_64", ".rs"): ["rustc"],
    ("aarch64", ".c"): ["gcc -mno-outline-atomics"],
    ("ppc64le", ".c"): ["gcc"],
    ("riscv64", ".c"): ["gcc"],
}


def directives(case, name):
    return re.findall(rf"// {name}: (.+)", case.read_text())


def words(case, name):
    return " ".join(directives(case, name)).split()


def compilers(case, arch):
    chosen = directives(case, "only with")
    if arch not in (words(case, "only on") or (["x86_64"] if chosen else harness.ARCHES)):
        return []
    return chosen or COMPILERS.get((arch, case.suffix), [])


def build(case, arch, compiler, level, kind):
    if case.suffix == ".rs":
        level = "-Copt-level=" + level.removeprefix("-O")
    return harness.build(case, level, arch=arch, compiler=compiler, kind=kind)


def unmet(case, output):
    """A description of each expectation that the output fails."""
    found = harness.annotations(output)
    for negated, function, text in EXPECTATION.findall(case.read_text()):
        if f"<{function}".encode() not in output:
            yield f"there is no function {function}"
        elif (text in found[function]) == bool(negated):
            yield f"{negated}in {function}: {text}"


class Cases(unittest.TestCase):
    def check(self, case, arch):
        self.assertRegex(case.read_text(), EXPECTATION)
        levels = words(case, "levels") or ["-O0", "-O1", "-O2"]
        failures = []
        for compiler, level, kind in product(compilers(case, arch), levels, ["shared", "object"]):
            elf = build(case, arch, compiler, level, kind)
            for dialect in ("GNU", "LLVM"):
                listing = harness.objdump(elf, llvm=dialect == "LLVM")
                result = harness.typeann(stdin=listing)
                self.assertEqual((result.status, result.stderr), (0, ""))
                self.assertEqual(harness.strip_comments(result.stdout), listing)
                failures += [f"{compiler} {level} {kind} {dialect}: {failure}"
                             for failure in unmet(case, result.stdout)]
        if failures:
            self.fail(f"{case.name} on {arch}:\n" + "\n".join(failures))


def add_test(case, arch):
    setattr(Cases, f"test_{case.stem}_{arch}", lambda self: self.check(case, arch))


for path, name in product(sorted(CASES.iterdir()), harness.ARCHES):
    if path.suffix in (".c", ".cc", ".rs") and compilers(path, name):
        add_test(path, name)

if __name__ == "__main__":
    unittest.main()
