"""Print `N passed, N failed` for a Meson test log, counting each test within a program."""
import json
import re
import sys


def main(log: str) -> int:
    passed = failed = 0
    with open(log, encoding="utf-8") as lines:
        for program in map(json.loads, lines):
            verdicts = re.findall(r"^(ok|not ok) \d", program.get("stdout", ""), re.MULTILINE)
            passed += verdicts.count("ok")
            if program["result"] != "OK":
                failed += max(1, verdicts.count("not ok"))  # A crash gives no verdict.
    print(f"{passed} passed, {failed} failed")
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
