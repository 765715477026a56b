"""Run one test module and report in the Test Anything Protocol, so that Meson counts each test.

A skipped test is a failure: `./dev test` installs all that the tests need.
"""
import sys
import unittest


def tests_in(suite):
    for member in suite:
        if isinstance(member, unittest.TestSuite):
            yield from tests_in(member)
        else:
            yield member


def main(module):
    suite = unittest.defaultTestLoader.loadTestsFromName(module)
    names = [test.id() for test in tests_in(suite)]
    result = unittest.TextTestRunner().run(suite)
    for test, reason in result.skipped:
        print(f"skipped {test}: {reason}", file=sys.stderr)
    # A subtest stands for its test, and a failed class set-up has a name of its own.
    failed = {getattr(test, "test_case", test).id()
              for test, _ in result.failures + result.errors + result.skipped}
    if result.testsRun < len(names):
        names = []  # Some never ran, so none can be called passed.
    names += sorted(failed.difference(names))
    print(f"1..{len(names)}")
    for number, name in enumerate(names, 1):
        print("not ok" if name in failed else "ok", number, name)
    return 1 if failed or not names else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
