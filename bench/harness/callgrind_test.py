import unittest
from pathlib import Path

from bench.harness.callgrind import read_profile

PROFILE = """events: Ir
summary: 547
ob=/bin/tshape
fn=main
0 10
cob=/lib/libc.so.6
cfn=malloc
calls=3 0
0 300
0 5
cfn=not_malloc
calls=7 0
0 32
fn=not_malloc
0 32

ob=/lib/libc.so.6
fn=malloc
12 300
fn=fopen
40 200
cfn=malloc
calls=1 12
41 100
totals: 547
""".splitlines(keepends=True)


class CallgrindTest(unittest.TestCase):
    def test_the_program_is_counted_apart_from_glibc(self):
        counts = read_profile(PROFILE, Path("/bin/tshape"))
        self.assertEqual(counts, {"instructions": 47, "allocations": 3, "with_glibc": 547})

    def test_a_profile_of_another_program_is_refused(self):
        with self.assertRaisesRegex(ValueError, "no instructions"):
            read_profile(PROFILE, Path("/bin/other"))
