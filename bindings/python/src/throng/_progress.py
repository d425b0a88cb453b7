"""A line on standard error that shows how far a long call has come."""

import sys
import time
from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = bool | Callable[[int, int], object]

SECONDS_BETWEEN_LINES = 0.2


class Meter:
    """Passes ticks done on to a callback, or to that line."""

    def __init__(self, progress: Progress, total: int) -> None:
        self._progress = progress
        self._total = total
        self._start = self._shown = time.monotonic()
        self._done = 0

    def update(self, done: int) -> None:
        self._done = done
        if callable(self._progress):
            self._progress(done, self._total)
        elif self._progress and time.monotonic() - self._shown > SECONDS_BETWEEN_LINES:
            self._shown = time.monotonic()
            left = (self._shown - self._start) * (self._total - done) / max(done, 1)
            self._show(f"{left:.0f} s left", "")

    def finish(self) -> None:
        if self._progress and not callable(self._progress):
            self._show(f"in {time.monotonic() - self._start:.1f} s", "\n")

    def _show(self, note: str, end: str) -> None:
        line = f"{self._done:,} of {self._total:,} ticks, {note}"
        print(f"\r{line:<50}", end=end, file=sys.stderr, flush=True)
