"""What a comparison needs: its data, and the CPU time of Kith and of a peer.

A comparison is a module compare_NAME.py whose compare(bench) yields a Row for each job.
"""

import json
import resource
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@dataclass
class Row:
    """The CPU seconds that a peer and Kith took for the same work."""

    job: str
    peer: str
    peer_seconds: float
    kith_seconds: float
    note: str = ""


class Skip(Exception):
    """Says why a comparison cannot run here."""


def timed(work):
    """Calls work() and returns its CPU seconds and its result."""
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def process(*command):
    """Runs a command and returns its CPU seconds, user and system, start-up included."""
    return process_with_output(*command)[0]


def process_with_output(*command):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, done.stdout


@dataclass
class Bench:
    """The setting of one comparison. Its scratch folder is deleted afterwards."""

    data_folder: Path | None
    scratch: Path
    quick: bool
    build: bool
    scripts: Path | None

    def data(self, name):
        """A file or folder under --data. Skips the comparison if it is missing."""
        if not self.data_folder or not (self.data_folder / name).exists():
            raise Skip(f"it needs --data DIR with {name} in it")
        return (self.data_folder / name).resolve()

    def script(self, name):
        """A peer's own program, under --scripts. Skips the comparison if it is missing."""
        if not self.scripts or not (self.scripts / name).exists():
            raise Skip(f"it needs --scripts DIR with {name} in it")
        return self.scripts / name

    def jmh(self, benchmark, **params):
        """The warm CPU seconds of one operation. The parameters must leave exactly one case."""
        out = self.scratch / "jmh.json"
        options = ["--out", out, "-f", 1, "-prof", "dev.kith.bench.CpuTime"]
        options += [] if self.build else ["--no-build"]
        options += ["-wi", 2, "-i", 1] if self.quick else []
        for name, value in params.items():
            options += ["-p", f"{name}={value}"]
        process(ROOT / "bench/run", f"{benchmark}$", *options)
        self.build = False
        (result,) = json.loads(out.read_text())
        return result["secondaryMetrics"]["cpu"]["score"]

    def kith(self, *arguments):
        """The CPU seconds of a whole kith process."""
        process(ROOT / "kith", "--version")  # Any build happens here, outside the timing.
        return process(ROOT / "kith", *arguments)
