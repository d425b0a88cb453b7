"""The simulation as a whole: making, saving and recording one."""

import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from . import _arguments as take
from ._columns import FIELDS, FLAGS, VARIABLE, WHOLES, variables_of
from ._commands import Commands
from ._core import Backend, Options
from ._handle import Slot, exclusive
from ._native import Error, call, ffi, get, lib
from ._progress import Meter, Progress
from ._reads import Reads
from ._scenario import Overrides, Scenario, Source
from .tracks import Recorder, check_cell_size, write_pedpy

if TYPE_CHECKING:
    import pandas as pd


class Sim(Commands, Reads):
    """A running simulation. Any thread may use it, and calls take turns.

    `scenario` is a YAML file, "builtin:NAME", or a dict with the same keys. In a dict and in
    `overrides`, `world.cells` may be an array [y, x] in which nonzero is a wall, and a layer an
    array of greys. `overrides` maps keys, such as "groups.red.count", to values.

    No option changes a result. `backend="gl"` makes its own OpenGL context with no window, on the
    `device` of that number or name. `threads` is 0 for one on each core. `delayed_reads` allows
    reads of NPCs with `delayed`. `keep_reports` holds all reports until `reports` is called.
    `muted_reports` names types of report that are not wanted; muting "hit" saves time.

    A refused call raises `Error`. Commands act in the order given, before the next step; their
    `ids` are one id or many, and a value is one for all or one for each. Every array that is read
    is the caller's own. `copy` and `pickle` go through a snapshot.
    """

    __module__ = "throng"

    def __init__(
        self,
        scenario: Source,
        backend: Backend = "cpu",
        overrides: Overrides | None = None,
        *,
        threads: int = 0,
        device: str | int | None = None,
        delayed_reads: bool = False,
        keep_reports: bool = False,
        muted_reports: Sequence[str] = (),
    ) -> None:
        given = Scenario(scenario, overrides)
        self._start(
            Options(backend, device, threads, delayed_reads, keep_reports, muted_reports),
            lambda options, out: given.call(lib.throng_sim_create, given.definition, options, out),
        )

    @classmethod
    def load(
        cls,
        snapshot: take.FilePath | bytes,
        backend: Backend = "cpu",
        *,
        threads: int = 0,
        device: str | int | None = None,
        delayed_reads: bool = False,
        keep_reports: bool = False,
        muted_reports: Sequence[str] = (),
    ) -> "Sim":
        """Goes on from what `save` wrote or `to_bytes` gave, on either back end."""
        sim = cls.__new__(cls)
        sim._load(
            snapshot, Options(backend, device, threads, delayed_reads, keep_reports, muted_reports)
        )
        return sim

    def _load(self, snapshot: take.FilePath | bytes, options: Options) -> None:
        if isinstance(snapshot, bytes | bytearray | memoryview):
            data = bytes(snapshot)
            self._start(options, lambda *to: call(lib.throng_sim_load_bytes, data, len(data), *to))
        else:
            path = take.path(snapshot)
            self._start(options, lambda *to: call(lib.throng_sim_load, path, *to))

    @exclusive
    def save(self, path: take.FilePath) -> None:
        """Writes a snapshot, which `load` and `throng run --resume` go on from."""
        call(lib.throng_sim_save, self._sim, take.path(path))

    @exclusive
    def to_bytes(self) -> bytes:
        """The bytes that `save` would write."""
        data = Slot("void", lib.throng_bytes_free)
        try:
            size = get("size_t", lib.throng_sim_save_bytes, self._sim, data.out)
            return bytes(ffi.buffer(data.pointer, size))
        finally:
            data.empty()

    def __getstate__(self) -> tuple[bytes, Options]:
        return self.to_bytes(), self._options

    def __setstate__(self, state: tuple[bytes, Options]) -> None:
        self._load(*state)

    @property
    @exclusive
    def variables(self) -> tuple[str, ...]:
        """The names of the variables of all kinds."""
        return variables_of(self._sim)

    def table(
        self, ids: ArrayLike | None = None, *, fields: Iterable[str] | None = None
    ) -> "pd.DataFrame":
        """The NPCs as they are now, with the columns of `record`."""
        return self.record(0, ids=ids, fields=fields)

    def record(
        self,
        ticks: int | None = None,
        *,
        every: int = 1,
        ids: ArrayLike | None = None,
        fields: Iterable[str] | None = None,
        progress: Progress = False,
        pedpy: take.FilePath | None = None,
        cell_size: float = 1,
    ) -> "pd.DataFrame":
        """Goes on as `run` does, and gives a pandas table of tracks.

        It has a row for each NPC, or each of `ids` while that is present, at each tick that is a
        multiple of `every`, the present one included. The columns are `tick`, `time`, `frame`,
        `id`, the names `group` and `state`, and then the `fields` of `npcs`, by default all but the
        flags. A position is `x`, `y` and `z`, and a velocity `vx`, `vy` and `vz`.

        With `pedpy`, it also calls `write_pedpy` with that path and `cell_size`.
        """
        total, every = self._ticks_to_run(ticks), take.whole(every, "every", least=1)
        wanted = self._recorded(fields)
        if pedpy is not None:
            _check_pedpy(pedpy, cell_size, wanted)
        tracks = self._record(
            total, every, None if ids is None else take.ids(ids), wanted, progress
        )
        if pedpy is not None:
            write_pedpy(tracks, pedpy, cell_size)
        return tracks

    def _recorded(self, fields: Iterable[str] | None) -> list[str]:
        if fields is None:
            fixed = [name for name in FIELDS if name not in FLAGS]
            return fixed + [VARIABLE + name for name in self.variables]
        return [*WHOLES, *take.listed(fields)]

    def _record(
        self, total: int, every: int, ids: take.Ids | None, fields: list[str], progress: Progress
    ) -> "pd.DataFrame":
        recorder = Recorder(self.groups, self.tick_rate, every)

        def add(npcs: dict[str, Any]) -> None:
            rows = slice(None) if ids is None else np.isin(npcs["id"], ids)
            states = [self.states(group) for group in range(len(self.groups))]
            recorder.add(self.tick, {name: values[rows] for name, values in npcs.items()}, states)

        # An empty read checks the fields before the run, and gives the columns their types.
        add(self.npcs(None if self.tick % every == 0 else [], fields=fields))
        meter, done = Meter(progress, total), 0
        try:
            while taken := self._advance_a_little(
                min(every - self.tick % every, total - done), True
            ):
                done += taken
                if self.tick % every == 0:
                    add(self.npcs(fields=fields))
                meter.update(done)
        finally:
            meter.finish()
        return recorder.table()

    def _repr_png_(self) -> bytes | None:
        return None if self.closed else self.picture()._repr_png_()

    def __repr__(self) -> str:
        try:
            return f"<throng.Sim at tick {self.tick}, on {self.backend}>"
        except Error as error:
            return f"<throng.Sim: {error}>"


def _check_pedpy(path: take.FilePath, cell_size: float, fields: list[str]) -> None:
    """Finds before a long run what would lose it afterwards."""
    check_cell_size(cell_size)
    if "position" not in fields:
        raise Error('PedPy needs "position" among the fields')
    folder = os.path.dirname(take.path(path)) or b"."
    if os.path.isdir(path) or not os.access(folder, os.W_OK):
        raise Error(
            f"cannot write {os.fspath(path)}; name a file in a folder that exists", "system"
        )
