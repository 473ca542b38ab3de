"""Installs the wheel in a clean environment, and uses it from elsewhere."""

import re
import shutil
import subprocess
import tempfile
import unittest
import venv
import zipfile
from pathlib import Path

(WHEEL,) = Path("shape/python/wheel").absolute().glob("*.whl")
PYTHON_WITH_MYPY = Path("../python/bin/python").resolve()
PROGRAM = """
import tshape
result = tshape.load("unet.pbtxt").infer((1, "h", "w", 3), strict=True)
shape: tshape.Shape = result.outputs["tokens"].shape
print(shape)
"""


class InstallTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        shutil.copy("examples/unet.pbtxt", cls.folder)
        cls.bin = cls.folder / "env/bin"
        venv.create(cls.bin.parent, with_pip=True, symlinks=True)
        cls.output_of(cls.bin / "pip", "install", "--no-index", WHEEL)

    @classmethod
    def output_of(cls, *command):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.run(command, cwd=cls.folder, env={"HOME": str(cls.folder)}, **pipes).stdout

    def test_the_module_infers(self):
        self.assertEqual(self.output_of(self.bin / "python", "-c", PROGRAM), "(1, (h//4)*(w//4), 64)\n")

    def test_the_command_infers(self):
        self.assertIn("[1, 4, 64]", self.output_of(self.bin / "tshape", "infer", "unet.pbtxt", "-i", "1,8,8,3"))

    def test_a_type_checker_knows_the_module(self):
        mypy = [PYTHON_WITH_MYPY, "-m", "mypy", "--strict", "--python-executable", self.bin / "python", "-c"]
        lines = self.output_of(*mypy, PROGRAM + "wrong: int = result.diagnostics[0].message").splitlines()
        self.assertEqual(len(lines), 2, lines)
        self.assertIn('expression has type "str"', lines[0])

    def test_the_stub_has_the_names_of_the_native_module(self):
        from tshape import _native

        def public(owner):
            return {name for name in dir(owner) if not name.startswith("_")}

        stub = zipfile.ZipFile(WHEEL).read("tshape/_native.pyi").decode()
        classes = [value for value in vars(_native).values() if isinstance(value, type) and value is not _native.Error]
        self.assertEqual(
            set(re.findall(r"^ *(?:def |class |(?=version))([a-zA-Z]\w*)", stub, re.MULTILINE)),
            public(_native).union(*map(public, classes)),
        )

    def test_it_needs_no_later_glibc_than_its_tag_says_and_shows_no_path(self):
        with zipfile.ZipFile(WHEEL) as wheel:
            (module,) = (wheel.read(name) for name in wheel.namelist() if name.endswith(".so"))
        self.assertLessEqual(max(map(int, re.findall(rb"\0GLIBC_2\.(\d+)", module))), 28)
        self.assertNotIn(b"libstdc++.so", module)
        for folder in bytes(PYTHON_WITH_MYPY.parents[2]), b"/home/", b"bazel-out/":
            self.assertFalse(folder in module, folder)
