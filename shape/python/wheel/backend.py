"""The build backend for pip. It has Bazel build the wheel, and so needs nothing from a package index."""

import platform
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

_TARGET = "//shape/python/wheel"
_OLDEST = (3, 10)
# From this version on, one wheel serves all.
_STABLE_ABI = (3, 12)


def _bazel(*arguments: str) -> str:
    return subprocess.run(["tools/bazelw", *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    is_supported = (
        (sys.platform, platform.machine(), sys.implementation.name) == ("linux", "x86_64", "cpython")
        and sys.version_info >= _OLDEST
        and not sysconfig.get_config_var("Py_GIL_DISABLED")
    )
    if not is_supported:
        sys.exit("tshape needs Linux on x86-64, and CPython 3.10 or later with the GIL.")
    flags = [] if sys.version_info >= _STABLE_ABI else [f"--repo_env=TSHAPE_PYTHON=3.{sys.version_info.minor}"]
    # pip deletes its own clone, whose build would otherwise stay in the cache for good.
    was_built = Path("bazel-out").exists()
    try:
        _bazel("build", *flags, _TARGET)
        wheel = Path(_bazel("cquery", "--output=files", *flags, _TARGET).strip())
        shutil.copyfile(wheel, Path(wheel_directory, wheel.name))
    except subprocess.CalledProcessError:
        sys.exit("tshape could not be built; the cause is above.")
    finally:
        subprocess.run(["tools/bazelw", *(["shutdown"] if was_built else ["clean", "--expunge"])], check=False)
    return wheel.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    sys.exit("tshape's source is its repository. Build a wheel: pip wheel .")
