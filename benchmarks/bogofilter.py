"""Bogofilter with its default settings, as the filter to compare with."""

import resource
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

MOVE_FROM = 0.99  # its own default cut-offs
DOUBT_FROM = 0.45
_FAULT = 3


@contextmanager
def fresh_bogofilter():
    memory = Path("/dev/shm")  # it syncs its word list after every lesson
    with tempfile.TemporaryDirectory(dir=memory if memory.is_dir() else None) as folder:
        yield Bogofilter(folder)


class Bogofilter:
    def __init__(self, folder):
        self._command = ["bogofilter", "-C", "-d", folder]
        self.learn(b"\n", is_spam=False)  # it cannot score until its word list exists

    def learn(self, raw, is_spam):
        self._run(["-s" if is_spam else "-n"], raw)

    def score(self, raw):
        return float(self._run(["-TT"], raw))

    def bulk_seconds(self, paths):
        """The CPU time that one process takes to score all those files."""
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        self._run(["-b", "-TT"], b"".join(bytes(path) + b"\n" for path in paths))
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    def _run(self, options, given):
        done = subprocess.run([*self._command, *options], input=given, capture_output=True, check=False)
        if not 0 <= done.returncode < _FAULT:  # lower codes are verdicts
            raise RuntimeError(f"bogofilter failed: {done.stderr.decode(errors='replace')}")
        return done.stdout
