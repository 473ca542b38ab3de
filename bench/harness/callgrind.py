"""Counts what a command executes, in ways that do not depend on the machine's load."""

import re
import subprocess
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from pathlib import Path

from bench.harness.commands import Command
from bench.harness.programs import prefix

Counts = dict[str, int]

ALLOCATOR = re.compile(r"(__libc_)?(malloc|calloc|realloc|memalign|aligned_alloc|posix_memalign)(@.*)?")
# glibc picks its string functions by the processor. This leaves it those that every x86-64 has.
PLAIN_PROCESSOR = "glibc.cpu.hwcaps=-AVX2,-AVX,-AVX_Fast_Unaligned_Load,-ERMS,-FSRM,-SSSE3,-SSE4_1,-SSE4_2,-BMI2"


def read_profile(lines: Iterable[str], program: Path) -> Counts:
    """Of uncompressed output. `instructions` and `allocations` are the program's own, whichever glibc it met."""
    counts = {"instructions": 0, "allocations": 0, "with_glibc": 0}
    is_ours = is_call = False
    callee = ""
    for line in lines:
        key, _, value = line.rstrip("\n").partition("=")
        if key == "ob":
            is_ours = value == str(program)
        elif key == "cfn":
            callee = value
        elif key == "calls":
            is_call = True
            if is_ours and ALLOCATOR.fullmatch(callee):
                counts["allocations"] += int(value.split()[0])
        elif line[:1].isdigit():
            # The line after a call holds the callee's cost, which is listed under that too.
            cost = 0 if is_call else int(line.split()[1])
            counts["with_glibc"] += cost
            counts["instructions"] += cost * is_ours
            is_call = False
    if not counts["instructions"] or not counts["allocations"]:
        raise ValueError(f"The profile shows no instructions or no allocations in {program}.")
    return counts


def count(tshape: Path, command: Command) -> Counts:
    flags = ["--quiet", "--tool=callgrind", "--callgrind-out-file=profile", "--separate-recs=1", "--demangle=no"]
    flags += ["--compress-strings=no", "--compress-pos=no", "--read-inline-info=no", "--vgdb=no"]
    with command.prepared() as (folder, arguments):
        subprocess.run(
            [prefix("valgrind") / "bin/valgrind", *flags, tshape, *arguments],
            cwd=folder,
            env={"GLIBC_TUNABLES": PLAIN_PROCESSOR},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            check=True,
        )
        with (folder / "profile").open() as profile:
            return read_profile(profile, tshape.resolve())


def count_all(tshape: Path, commands: list[Command]) -> dict[str, Counts]:
    # What has to be installed or generated is, before the threads need it.
    prefix("valgrind")
    for command in commands:
        with command.prepared():
            pass
    with ThreadPoolExecutor(cpu_count()) as pool:
        counts = pool.map(lambda command: count(tshape, command), commands)
        return {command.name: counted for command, counted in zip(commands, counts, strict=True)}
