"""The file that results are added to: one JSON object on each line. docs/benchmarks.md describes it.

Users keep it, so every later release must read each version that was ever written.
"""

import json
import os
import platform
import re
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path

from bench.harness.programs import output_of
from bench.harness.report import Figure

VERSION = 1


@dataclass(frozen=True)
class Record:
    time: str
    revision: str
    machine: str
    command: str
    figures: list[Figure]


def default_path() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "tshape/bench-history.jsonl"


def this_machine() -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return f"{processor[1] if processor else platform.machine()}, {os.cpu_count()} cores"


def new_record(command: str, figures: list[Figure]) -> Record:
    time = datetime.now(UTC).isoformat(timespec="seconds")
    return Record(time, output_of("git", "describe", "--always", "--dirty"), this_machine(), command, figures)


def append(path: Path, record: Record) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # A run that was cut short, or an editor, may have left the last line open.
    is_open = path.exists() and path.read_bytes()[-1:] not in (b"", b"\n")
    with path.open("a") as file:
        file.write("\n" * is_open + json.dumps({"version": VERSION, **asdict(record)}) + "\n")


def read_record(line: str) -> Record:
    fields = json.loads(line)
    if fields["version"] != VERSION:
        raise ValueError(f"it has version {fields['version']}, and this release reads up to {VERSION}")
    figures = [Figure(str(each["name"]), float(each["value"]), str(each["unit"])) for each in fields["figures"]]
    return Record(str(fields["time"]), str(fields["revision"]), str(fields["machine"]), str(fields["command"]), figures)


def read(path: Path) -> tuple[list[Record], list[str]]:
    """The records, and why each other line was left out."""
    records, warnings = [], []
    for number, line in enumerate(path.read_text("utf-8-sig", errors="replace").split("\n"), 1):
        try:
            if line.strip():
                records.append(read_record(line))
        except (ValueError, KeyError, TypeError) as error:
            reason = f"it has no {error}" if isinstance(error, KeyError) else error
            warnings.append(f"{path}:{number} is left out: {reason}")
    return records, warnings
