"""Builds our programs and their peers, and says where what is made is kept."""

import hashlib
import subprocess
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def output_of(*command: str | Path, cwd: Path = ROOT, quiet: bool = False) -> str:
    """A quiet command's standard error is kept for the exception."""
    stderr = subprocess.PIPE if quiet else None
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, stderr=stderr, text=True).stdout.strip()


@cache
def prefix(environment: str) -> Path:
    return Path(output_of(ROOT / "tools/prefix", environment))


def cache_folder(name: str) -> Path:
    folder = prefix("python").parent / "bench" / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@cache
def build_ours(package: str, name: str, root: Path = ROOT) -> Path:
    flags = ["--show_result=0", "--ui_event_filters=-info", "--noshow_progress"]
    output_of(root / "tools/bazelw", "build", *flags, f"//{package}:{name}", cwd=root)
    return root / "bazel-bin" / package / name


def build_tshape(root: Path = ROOT) -> Path:
    return build_ours("shape/cli", "tshape", root)


def build_peer(name: str, tensorflow: Path) -> Path:
    """With our compiler but not by Bazel, as the prefix `tensorflow` brings its own Abseil and protobuf."""
    includes = [ROOT, tensorflow / "include", *tensorflow.glob("lib/python3.*/site-packages/tensorflow/include")]
    libraries = [tensorflow / f"lib/lib{stem}.so" for stem in ("tensorflow_cc", "tensorflow_framework", "protobuf")]
    source = ROOT / f"bench/peers/{name}.cc"
    inputs = [source, Path(__file__), *sorted(ROOT.glob("bench/peers/*.h")), ROOT / "bench/core_inputs.h"]
    digest = hashlib.sha256(b"".join([bytes(tensorflow), *(path.read_bytes() for path in inputs)])).hexdigest()
    program = cache_folder("peers") / f"{name}-{digest[:12]}"
    if not program.exists():
        output_of(
            prefix("cc") / "bin/clang++",
            # GCC built TensorFlow, and mangles names as Clang did up to 17.
            *["-std=c++17", "-O2", "-DNDEBUG", "-w", "-fclang-abi-compat=17", "-fuse-ld=lld", "-pthread"],
            *[f"-I{path}" for path in includes],
            source,
            f"-Wl,-rpath,{tensorflow}/lib,--allow-shlib-undefined,--as-needed",
            *libraries,
            *sorted(tensorflow.glob("lib/libabsl_*.so")),
            "-lbenchmark",
            f"--output={program}",
        )
    return program
