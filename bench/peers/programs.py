"""Builds our programs, and their peers against the TensorFlow of the Python that is running."""

import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def build_ours(package: str, name: str) -> Path:
    output_of(ROOT / "tools/bazelw", "build", f"//{package}:{name}")
    return ROOT / "bazel-bin" / package / name


def build_peer(name: str, folder: Path) -> Path:
    """With our compiler but not by Bazel, as TensorFlow brings its own Abseil and protobuf."""
    toolchain = Path(output_of(ROOT / "tools/prefix", "cc"))
    prefix = Path(sys.prefix)
    includes = [ROOT, prefix / "include", Path(sysconfig.get_path("purelib")) / "tensorflow/include"]
    libraries = [prefix / f"lib/lib{stem}.so" for stem in ("tensorflow_cc", "tensorflow_framework", "protobuf")]
    output_of(
        toolchain / "bin/clang++",
        # GCC built TensorFlow, and mangles names as Clang did up to 17.
        *["-std=c++17", "-O2", "-DNDEBUG", "-w", "-fclang-abi-compat=17", "-fuse-ld=lld", "-pthread"],
        *[f"-I{path}" for path in includes],
        ROOT / f"bench/peers/{name}.cc",
        f"-Wl,-rpath,{prefix}/lib,--allow-shlib-undefined,--as-needed",
        *libraries,
        *sorted(prefix.glob("lib/libabsl_*.so")),
        "-lbenchmark",
        f"--output={folder / name}",
    )
    return folder / name
