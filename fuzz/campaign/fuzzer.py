"""Runs one target under libFuzzer, in a folder that keeps its corpus and its ledger."""

import dataclasses
import hashlib
import json
import math
import os
import re
import shutil
import signal
import subprocess
import threading
from pathlib import Path

from campaign import project
from campaign.targets import Target

# A model that uses up limits::kNodeVisits takes most of a minute under the sanitizers.
SECONDS_FOR_AN_INPUT = 120


@dataclasses.dataclass
class Ledger:
    """The mutating that a target has done since its last finding."""

    cpu_seconds: float = 0
    runs: int = 0


def _cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _stop_at(child: subprocess.Popen[bytes], cpu_seconds: float, ended: threading.Event) -> None:
    """libFuzzer's own limit is in wall time, of which a busy machine gives it any share."""
    while not ended.wait(0.5):
        if _cpu_seconds(child.pid) >= cpu_seconds:
            return os.kill(child.pid, signal.SIGUSR1)


class Fuzzer:
    def __init__(self, target: Target, folder: Path) -> None:
        self.target = target
        self.folder = folder / target.name
        self.corpus = self.folder / "corpus"
        self.program = self.folder / "fuzzer"
        self.log = self.folder / "log"
        self.corpus.mkdir(parents=True, exist_ok=True)

    def install(self, program: Path) -> None:
        """Takes a copy of the program, so that later builds leave it alone, and adds the seeds to the corpus."""
        self.program.unlink(missing_ok=True)
        shutil.copy(program, self.program)
        (self.folder / "dictionary").write_text(self.target.dictionary())
        for seed in self.target.seeds():
            (self.corpus / hashlib.sha1(seed).hexdigest()).write_bytes(seed)

    def ledger(self) -> Ledger:
        path = self.folder / "ledger.json"
        return Ledger(**json.loads(path.read_text())) if path.exists() else Ledger()

    def fuzz(self, seconds: int) -> Path | None:
        """Mutates for that many CPU seconds. Returns the input that broke a promise, if one did."""
        return self._run(self._command("-entropic_scale_per_exec_time=1", self.corpus), seconds)

    def mutate(self, runs: int) -> Path | None:
        """Likewise, for that many mutations, however long the corpus takes to read."""
        return self._run(self._command(f"-runs={len(os.listdir(self.corpus)) + runs}", self.corpus))

    def _run(self, command: list[str | Path], seconds: float = math.inf) -> Path | None:
        finding = self.folder / "finding"
        finding.unlink(missing_ok=True)
        command += ["-dict=dictionary", "-exact_artifact_path=finding", f"-report_slow_units={SECONDS_FOR_AN_INPUT}"]
        ledger = self.ledger()
        # Reading the corpus tries nothing new, so it does not count.
        loaded: Ledger | None = None
        runs = 0
        ended = threading.Event()
        with self.log.open("wb") as log, subprocess.Popen(command, stderr=subprocess.PIPE, cwd=self.folder) as child:
            assert child.stderr is not None
            for line in child.stderr:
                log.write(line)
                if progress := re.match(rb"#(\d+)\t(\w+)", line):
                    runs = int(progress[1])
                    if progress[2] == b"INITED":
                        loaded = Ledger(_cpu_seconds(child.pid), runs)
                        threading.Thread(
                            target=_stop_at, args=(child, loaded.cpu_seconds + seconds, ended), daemon=True
                        ).start()
            ended.set()
            if loaded is not None:
                ledger.cpu_seconds += _cpu_seconds(child.pid) - loaded.cpu_seconds
                ledger.runs += runs - loaded.runs
        if child.returncode != 0 and not finding.exists():
            raise subprocess.CalledProcessError(child.returncode, f"{self.program} (see {self.log})")
        (self.folder / "ledger.json").write_text(
            json.dumps(dataclasses.asdict(Ledger() if finding.exists() else ledger))
        )
        return finding if finding.exists() else None

    def minimise(self) -> None:
        """Keeps the smallest inputs that cover all that the corpus does."""
        smaller = self.folder / "smaller"
        smaller.mkdir(exist_ok=True)
        subprocess.run(
            self._command("-merge=1", smaller, self.corpus), check=True, capture_output=True, cwd=self.folder
        )
        shutil.rmtree(self.corpus)
        smaller.rename(self.corpus)

    def keep_as_regression(self, finding: Path) -> Path:
        data = finding.read_bytes()
        path = project.ROOT / "fuzz/regressions" / self.target.name / hashlib.sha1(data).hexdigest()[:12]
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        return path

    def _command(self, *arguments: str | Path) -> list[str | Path]:
        return [self.program, f"-max_len={self.target.longest_input}", f"-timeout={SECONDS_FOR_AN_INPUT}", *arguments]
