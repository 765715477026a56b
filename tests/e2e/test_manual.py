"""The man page, the completions and the README say what the program does."""
import re
import unittest

import harness

OPTION = re.compile(r"(?<![\w-])--?[a-zA-Z][a-z-]*")
PACKAGING = harness.ROOT / "packaging"
BASH_COMPLETE = r"""
    . /usr/share/bash-completion/bash_completion; . "$1"
    compopt() { :; }
    COMP_LINE=$2 COMP_POINT=${#2}
    read -ra COMP_WORDS <<<"${2//=/ = }"
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    _typeann typeann; echo "${COMPREPLY[@]}"
"""


def help_options():
    heads = re.findall(r"(?m)^ {2,6}(?:-\w, )?--[a-z-]+", harness.typeann("--help").text)
    return set(OPTION.findall(" ".join(heads)))


def bash_completions(line):
    script = PACKAGING / "typeann.bash"
    return harness.run("bash", "-c", BASH_COMPLETE, "bash", script, line).decode().split()


class Manual(unittest.TestCase):
    def test_help_lists_every_option(self):
        source = (harness.ROOT / "src/cli/options.c").read_text()
        accepted = {"--" + name for name in re.findall(r'"([a-z-]+)", \w+_argument', source)}
        self.assertIn("--match", accepted)
        self.assertEqual({name for name in help_options() if name.startswith("--")}, accepted)

    def test_man_page_describes_the_same_options(self):
        page = (harness.ROOT / "man/typeann.1").read_text()
        section = page.partition(".SH OPTIONS")[2].partition("\n.SH ")[0]
        heads = " ".join(re.findall(r"\.TP\n(.*)", section)).replace("\\-", "-")
        self.assertEqual(set(OPTION.findall(re.sub(r"\\f.", "", heads))), help_options())

    def test_man_page_explains_every_evidence_and_reason(self):
        source = (harness.ROOT / "src/infer/access.c").read_text()
        words = set(re.findall(r'\[(?:EVIDENCE|SILENCE)_\w+\] = "(.*?)"', source)) - {"none"}
        page = (harness.ROOT / "man/typeann.1").read_text()
        section = page.partition(".SH EVIDENCE")[2].partition("\n.SH ")[0]
        self.assertIn("variable", words)
        self.assertEqual(set(re.findall(r"\.TP\n\.B (.*)", section)), words)

    def test_bash_completes_the_same_options(self):
        offered = {word.rstrip("=") for word in bash_completions("typeann --")}
        self.assertEqual(offered, {name for name in help_options() if name.startswith("--")})

    def test_bash_completes_values(self):
        self.assertEqual(bash_completions("typeann --format=j"), ["json"])
        self.assertEqual(bash_completions("typeann --access read,w"), ["read,write"])
        self.assertEqual(bash_completions("typeann --color=n"), ["never"])
        self.assertEqual(bash_completions("typeann --layout --sta"), ["--stats"])

    def test_zsh_completes_the_same_options(self):
        script = '_arguments() { print -rl -- "${@[3,-1]}" }; . $1'
        specs = harness.run("zsh", "-fc", script, "zsh", PACKAGING / "typeann.zsh").decode()
        self.assertEqual(set(OPTION.findall(re.sub(r"\[.*", "", specs))), help_options())

    def test_readme_shows_real_answers(self):
        shown = harness.comments((harness.ROOT / "README.md").read_bytes())
        example = harness.build(harness.ROOT / "testdata/example.c", kind="object")
        # Compilers order and repeat the accesses differently.
        self.assertEqual(set(shown), set(harness.comments(harness.annotate(example))))

    def test_changelog_starts_with_this_version(self):
        newest = re.findall(r"(?m)^## (\S+)", (harness.ROOT / "CHANGELOG.md").read_text())[0]
        self.assertEqual(harness.typeann("--version").text, f"typeann {newest}\n")


if __name__ == "__main__":
    unittest.main()
