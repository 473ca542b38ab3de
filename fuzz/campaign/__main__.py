"""Fuzzes each target for a while, under ASan and UBSan. Exits with 1 if there is a finding."""

import argparse
import concurrent.futures
import hashlib
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from campaign import coverage, project
from campaign.fuzzer import SECONDS_FOR_AN_INPUT, Fuzzer
from campaign.targets import TARGETS, Target

_LOG_TAIL_BYTES = 6000


def _parse_arguments() -> argparse.Namespace:
    names = [target.name for target in TARGETS]
    parser = argparse.ArgumentParser(prog="fuzz/run", description=__doc__)
    parser.add_argument("targets", nargs="*", choices=names, metavar="TARGET", help=f"by default {', '.join(names)}")
    parser.add_argument("--seconds", type=int, default=60, help="of CPU time, for each target; by default 60")
    parser.add_argument("--runs", type=int, help="instead, that many mutations of each; 0 only runs its corpus")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="how many targets run at once")
    parser.add_argument(
        "--folder",
        type=lambda text: Path(text).resolve(),
        default=project.toolchain().parent / "fuzz",
        help="keeps the corpora between runs; by default %(default)s",
    )
    parser.add_argument("--no-minimise", action="store_true", help="leaves the corpora as they grew")
    parser.add_argument("--coverage", choices=["fuzzing", "all"], help="then reports coverage; all adds the tests'")
    parser.add_argument("--export", type=Path, metavar="FOLDER", help="only writes what ClusterFuzzLite runs")
    return parser.parse_args()


def _export(target: Target, program: Path, folder: Path) -> None:
    stem = folder / f"{target.name}_fuzzer"
    shutil.copyfile(program, stem)
    stem.chmod(0o755)
    (folder / "lib").mkdir(exist_ok=True)
    for library in re.findall(r"=> (\S+) \(", subprocess.check_output(["ldd", program], text=True)):
        if Path(library).resolve().is_relative_to(project.toolchain()):
            shutil.copyfile(library, folder / "lib" / Path(library).name)
    stem.with_suffix(".dict").write_text(target.dictionary())
    stem.with_suffix(".options").write_text(
        f"[libfuzzer]\nmax_len = {target.longest_input}\ntimeout = {SECONDS_FOR_AN_INPUT}\n"
    )
    with zipfile.ZipFile(f"{stem}_seed_corpus.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for seed in sorted(target.seeds()):
            archive.writestr(hashlib.sha1(seed).hexdigest(), seed)


def _fuzz(fuzzer: Fuzzer, options: argparse.Namespace) -> bool:
    """Returns whether the target kept its promises."""
    if options.runs is not None:
        finding = fuzzer.mutate(options.runs)
    else:
        finding = fuzzer.fuzz(options.seconds) if options.seconds > 0 else None
    if finding is not None:
        print(fuzzer.log.read_bytes()[-_LOG_TAIL_BYTES:].decode(errors="replace"), file=sys.stderr)
        print(f"{fuzzer.target.name:12} a finding, kept as {fuzzer.keep_as_regression(finding)}", flush=True)
        return False
    if not options.no_minimise:
        fuzzer.minimise()
    ledger = fuzzer.ledger()
    print(
        f"{fuzzer.target.name:12} {int(ledger.cpu_seconds):6} CPU seconds and {ledger.runs:11,} runs since its last"
        f" finding; {len(os.listdir(fuzzer.corpus)):,} inputs",
        flush=True,
    )
    return True


def main() -> int:
    options = _parse_arguments()
    targets = [target for target in TARGETS if target.name in options.targets or not options.targets]
    programs = project.build("fuzz", [f"fuzz/{target.name}_fuzzer" for target in targets])
    if options.export:
        options.export.mkdir(parents=True, exist_ok=True)
        for target, program in zip(targets, programs, strict=True):
            _export(target, program, options.export)
        return 0
    fuzzers = [Fuzzer(target, options.folder) for target in targets]
    for fuzzer, program in zip(fuzzers, programs, strict=True):
        fuzzer.install(program)
    with concurrent.futures.ThreadPoolExecutor(options.jobs) as pool:
        if not all(list(pool.map(lambda fuzzer: _fuzz(fuzzer, options), fuzzers))):
            return 1
    if options.coverage:
        coverage.report(fuzzers, options.folder, with_tests=options.coverage == "all")
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except subprocess.CalledProcessError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
