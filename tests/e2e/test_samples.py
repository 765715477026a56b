"""--samples. The profiles are written from the binaries' own addresses, so perf is not needed."""
import re
import unittest

import harness
from queries import access_in, ask, listing, program, records

LOAD_ADDRESS = 0x55d0c8a00000
LIBC = "7f4a12fd6d20 get_mm+0x0 (/usr/lib/libc.so.6)"


def saved(*lines):
    path = harness.scratch() / "samples"
    path.write_text("".join(line + "\n" for line in lines))
    return path


def sample(place, period=1, event="page-faults:u"):
    address, _, names = place.partition(" ")
    return f"{'prog':>16} {12:5} {1.5:12.6f}: {period:10} {event}:  {address:>16} {names}"


def place(record, bias=LOAD_ADDRESS, file=None):
    return (f"{int(record['address'], 16) + bias:x} {record['function']}"
            f"+{record['function_offset']:#x} ({file or record['file']})")


def weights(path, text=None, *options):
    """The samples of each function, and the run."""
    result = harness.typeann("--samples", path, "--format=json", *options, stdin=text or listing())
    return {record["function"]: record["samples"] for record in records(result)}, result


class Samples(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.read = access_in("get_mm_users", "mm_users")
        cls.write = access_in("set_mm", "mm")

    def test_plain_addresses_on_every_architecture(self):
        for arch in harness.ARCHES:
            for kind in ("shared", "object"):
                address = access_in("get_mm", "mm", arch=arch, kind=kind)["address"]
                found, _ = weights(saved(f"{address} 4", address[2:]), listing(arch, kind))
                self.assertEqual(found, {"get_mm": 5}, (arch, kind))

    def test_the_listing_is_weighted_and_other_functions_are_skipped(self):
        path = saved(sample(place(self.read), 30), sample(LIBC, 10))
        result = ask("--samples", path)
        self.assertRegex(result.text, r"\(mm_users\).*# samples: 1 \(75.00%\)")
        self.assertEqual(result.text.count("data-type"), 1)
        self.assertEqual(re.sub(rb"\t# (data-type|samples): .*", b"", result.stdout), listing())
        self.assertRegex(result.stderr, r"1 +75.00% +typed\n +1 +25.00% +in other binaries")
        self.assertRegex(ask("--samples", path, "-m", "task").text, r"\A 75.00% get_mm_users\+0x0")

    def test_the_comments_of_an_earlier_profile_go(self):
        earlier = ask("--samples", saved(self.write["address"])).stdout
        path = saved(self.read["address"])
        self.assertEqual(harness.typeann("--samples", path, stdin=earlier), ask("--samples", path))

    def test_fields_after_an_empty_call_graph_are_no_sample(self):
        path = saved("p 1 1.5: 1 page-faults:u: ", " insn: 44 89", sample(place(self.read)))
        self.assertIn("2 samples of page-faults:u:", weights(path)[1].stderr)

    def test_forms_of_perf_script(self):
        address = int(self.read["address"], 16)
        frame = f"\t{address:16x} get_mm_users+0x0 ({program()})"
        for lines in [
            [sample(place(self.read, file="/elsewhere/case.so"))],
            [f"{address + LOAD_ADDRESS:17x} get_mm_users"],
            [f"{address + LOAD_ADDRESS:17x} ({program()}+{address:#x})"],
            ["prog 12 1.5: 1 page-faults: ", frame, "\t" + place(self.write).rjust(16), ""],
            ["prog 12 1.5: 1 page-faults: ", f"\t{address:16x} ({program()})"],
        ]:
            found, result = weights(saved(*lines))
            self.assertEqual((found, result.status), ({"get_mm_users": 1}, 0), lines)

    def test_events_are_kept_apart(self):
        path = saved(sample(place(self.read), 3), sample(place(self.write), 1),
                     sample(place(self.write), 250000, "cpu-clock"))
        _, result = weights(path)
        shares = {record["function"]: [event["share"] for event in record["events"]]
                  for record in records(result)}
        self.assertEqual(shares, {"get_mm_users": [0.75, 0], "set_mm": [0.25, 1]})
        self.assertRegex(result.stderr, "cpu-clock is a timer.* skid")
        self.assertNotIn("skid", weights(saved(sample(place(self.read), 1, "cycles:pp")))[1].stderr)

    def test_a_sample_on_or_after_a_lock_prefix(self):
        address = int(access_in("hold", "refs")["address"], 16)
        for llvm in (False, True):
            found, _ = weights(saved(f"{address:x} 2", f"{address + 1:x}"), listing(llvm=llvm))
            self.assertEqual(found, {"hold": 3})

    def test_static_functions_of_one_name(self):
        units = tuple(f"struct s{n} {{ long a, b; }};"
                      f"static __attribute__((noipa)) long get(struct s{n} *p) {{ return p->b; }}"
                      f"void *get{n} = get;" for n in (1, 2))
        text = harness.objdump(harness.build(units))
        for record in records(harness.typeann("--format=json", "--function=get", stdin=text)):
            [found] = records(weights(saved(sample(place(record))), text)[1])
            self.assertEqual(found["type"], record["type"])

    def test_demangled_names(self):
        elf = harness.build("struct S { long a, b; long get(); }; long S::get() { return b; }",
                            compiler="g++", suffix=".cc")
        text = harness.objdump(elf)
        [record] = records(harness.typeann("--format=json", "-m", "S.b", stdin=text))
        found, _ = weights(saved(sample(place(record | {"function": "S::get"}))), text)
        self.assertEqual(found, {"_ZN1S3getEv": 1})

    def test_false_sharing(self):
        far = access_in("hold", "refs")
        path = saved(f"{self.read['address']} 60", f"{self.write['address']} 40")
        for layout in ("--layout", "--layout=task"):
            text = ask("--samples", path, layout).text
            self.assertRegex(text, r"60.00% +60 +0 +0 .*mm_users")
            self.assertIn("cache line 0: hot written mm sits beside hot read-only mm_users", text)
        for other in (f"{far['address']} 40", f"{self.write['address']} 1"):
            path = saved(f"{self.read['address']} 60", other)
            self.assertNotIn("false sharing", ask("--samples", path, "--layout=task").text)

    def test_what_cannot_be_used_is_an_error(self):
        address = int(self.read["address"], 16)
        for lines, complaint in [
            ([f"{address + LOAD_ADDRESS:17x}"], "ip,sym,symoff,dso"),
            ([sample(place(self.read, LOAD_ADDRESS + 16))], "do not fit the binary"),
            ([f"{address + 2:x}"], "do not fit the binary"),
            ([sample(LIBC)], "the hottest is in /usr/lib/libc.so.6"),
            (["prog page-faults:"], "no samples with an address"),
            ([f"{address:x} 2", f"{address:x} 2.5"], "samples:2: expected"),
            ([], "no samples"),
        ]:
            with self.subTest(complaint):
                found, result = weights(saved(*lines))
                self.assertEqual((found, result.status), ({}, 2))
                self.assertIn(complaint, result.stderr)


if __name__ == "__main__":
    unittest.main()
