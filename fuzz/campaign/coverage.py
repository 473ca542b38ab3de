"""Line coverage by package, of the fuzzers' corpora and of the tests."""

import collections
import json
import os
import subprocess
import tempfile
from pathlib import Path

from campaign import project
from campaign.fuzzer import Fuzzer

# With the fuzzers, these hold every line of the product.
_PRODUCTS = ["shape/cli/tshape", "shape/c/libtshape.so"]
_GROUPS = {
    "readers": ("shape/formats", "shape/notation"),
    "rules": ("shape/rules",),
    "operator tables": ("shape/ops",),
    "all": ("shape",),
}

# For each package, its covered lines and all its lines.
Lines = dict[str, tuple[int, int]]


def _is_product(path: str) -> bool:
    return path.startswith("shape/") and "test" not in path


def _count(profiles: Path, merged: Path, programs: list[Path]) -> Lines:
    tools = project.toolchain() / "bin"
    subprocess.run([tools / "llvm-profdata", "merge", "--sparse", "-o", merged, profiles], check=True)
    objects = [f"--object={program}" for program in programs]
    command = [str(tools / "llvm-cov"), "export", "--summary-only", f"--instr-profile={merged}", *objects]
    report = json.loads(subprocess.check_output(command, cwd=project.ROOT))
    lines: Lines = collections.defaultdict(lambda: (0, 0))
    for file in report["data"][0]["files"]:
        path = os.path.relpath(project.ROOT / file["filename"], project.ROOT)
        if _is_product(path):
            covered, count = lines[os.path.dirname(path)]
            summary = file["summary"]["lines"]
            lines[os.path.dirname(path)] = (covered + summary["covered"], count + summary["count"])
    return lines


def _total(lines: Lines, packages: list[str]) -> tuple[int, int]:
    return sum(lines[package][0] for package in packages), sum(lines[package][1] for package in packages)


def _print(columns: dict[str, Lines]) -> None:
    packages = sorted(next(iter(columns.values())))
    rows = {package: [package] for package in packages}
    rows |= {name: [p for p in packages if p.startswith(prefixes)] for name, prefixes in _GROUPS.items()}
    print(f"{'':28}{'lines':>8}", *(f"{name:>8}" for name in columns))
    for name, members in rows.items():
        totals = [_total(lines, members) for lines in columns.values()]
        print(f"{name:28}{totals[0][1]:8}", *(f"{1000 * covered // count / 10:7.1f}%" for covered, count in totals))


def report(fuzzers: list[Fuzzer], folder: Path, with_tests: bool) -> None:
    """Leaves fuzzing.profdata and tests.profdata in `folder`, for `llvm-cov show`."""
    programs = project.build("coverage", [f"fuzz/{fuzzer.target.name}_fuzzer" for fuzzer in fuzzers] + _PRODUCTS)
    columns = {}
    with tempfile.TemporaryDirectory(prefix="fuzzing", dir=folder) as profiles:
        for fuzzer, program in zip(fuzzers, programs, strict=False):
            environment = {**os.environ, "LLVM_PROFILE_FILE": f"{profiles}/%m.profraw"}
            subprocess.run([program, "-runs=0", fuzzer.corpus], env=environment, capture_output=True, check=True)
        columns["fuzzing"] = _count(Path(profiles), folder / "fuzzing.profdata", programs)
    if with_tests:
        with tempfile.TemporaryDirectory(prefix="tests", dir=folder) as profiles:
            setting = f"LLVM_PROFILE_FILE={profiles}/%m.profraw"
            project.test("--config=coverage", "//shape/...", "//docs/...", setting=setting)
            columns["tests"] = _count(Path(profiles), folder / "tests.profdata", programs)
    _print(columns)
