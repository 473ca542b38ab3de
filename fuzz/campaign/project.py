"""The checkout, and its tools."""

import functools
import subprocess
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def files(patterns: Iterable[str]) -> list[Path]:
    return sorted({path for pattern in patterns for path in ROOT.glob(pattern)})


@functools.cache
def toolchain() -> Path:
    """The folder that holds the compiler's bin and lib."""
    return Path(subprocess.check_output([ROOT / "tools/prefix", "cc"], text=True).strip())


def bazel(*arguments: str) -> None:
    subprocess.run([ROOT / "tools/bazelw", *arguments], cwd=ROOT, check=True)


def test(*arguments: str, setting: str) -> None:
    """Runs tests with `setting` in their environment. They write files, which a sandbox would keep to itself."""
    flags = ["--build_tests_only", "--test_summary=terse", "--strategy=TestRunner=local", f"--test_env={setting}"]
    bazel("test", *flags, *arguments)


def build(config: str, paths: list[str]) -> list[Path]:
    """Builds programs, given as `package/name`, and returns them."""
    bazel("build", f"--config={config}", *("//" + ":".join(path.rsplit("/", 1)) for path in paths))
    return [(ROOT / "bazel-bin" / path).resolve() for path in paths]
