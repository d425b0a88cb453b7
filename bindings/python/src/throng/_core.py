"""A simulation's life: its start, its steps, its reports and its checkpoints."""

import time
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from . import _arguments as take
from ._definition import group_index, names, size_of, states_of
from ._handle import Handle, Owner, exclusive
from ._native import CData, Error, call, default, ffi, get_list, lib, text_of
from ._progress import Meter, Progress
from ._tables import Table, joined, table_of, vectors

Backend: TypeAlias = Literal["cpu", "gl"]
Group: TypeAlias = str | int

DELAY = 2  # ticks, of THRONG_DELAYED
SLICE_S = 0.05  # How long steps go on in C before Python may heed a Ctrl-C.


@dataclass(frozen=True)
class Options:
    """How a simulation runs. Nothing here changes a result."""

    backend: Backend
    device: str | int | None
    threads: int
    delayed_reads: bool
    keep_reports: bool
    muted_reports: Sequence[str]


@dataclass
class Mail:
    """The reports that have been taken from the library, and not yet given to the caller."""

    tick: int  # All up to here have been taken.
    tables: list[Table]


class Checkpoint:
    """A simulation as it was at `tick`, for `Sim.restore`. It lasts until that one is closed."""

    __module__ = "throng"

    def __init__(self, handle: Handle, tick: int, mail: Mail) -> None:
        self.tick = tick
        self._handle = handle
        self._mail = mail
        self._part = handle.add_part(self, "throng_checkpoint", lib.throng_checkpoint_destroy)

    def __copy__(self) -> "Checkpoint":
        return self

    def __repr__(self) -> str:
        return f"<throng.Checkpoint at tick {self.tick}>"


def timing(delayed: bool) -> int:
    return int(lib.THRONG_DELAYED if delayed else lib.THRONG_NOW)


class Core(Owner):
    """The part of `Sim` that the others build on."""

    def _start(self, options: Options, make: Callable[[CData, CData], None]) -> None:
        """`make` takes the C options, and where to put the simulation."""
        started = time.perf_counter()
        self._options = options
        self._own(Handle("simulation", "throng_sim", lib.throng_sim_destroy))
        try:
            chosen = self._open_backend()
            self._handle.use(lambda: self._make(make, chosen))
        except BaseException:
            self.close()
            raise
        self._setup_s = time.perf_counter() - started
        self._stepping_s = 0.0
        self._steps = 0

    def _open_backend(self) -> CData:
        options, chosen = self._options, default("options")
        chosen.backend = take.choice(options.backend, "throng_backend", "back end")
        chosen.threads = take.whole(options.threads, "threads")
        chosen.delayed_reads = bool(options.delayed_reads)
        for name in take.listed(options.muted_reports):
            chosen.muted_reports |= 1 << take.choice(name, "throng_report_type", "type of report")
        if options.backend == "gl":
            device = ffi.NULL if options.device is None else take.text(str(options.device))
            call(lib.throng_py_context_open, device, chosen, self._handle.context.out)
        elif options.device is not None:
            raise Error('a device is for backend="gl"')
        return chosen

    def _make(self, make: Callable[[CData, CData], None], chosen: CData) -> None:
        make(chosen, self._handle.object.out)
        call(lib.throng_sim_wait, self._sim)
        self._size = size_of(lib.throng_sim_world(self._sim))
        self._mail = Mail(self._tick, [])

    # These are for `exclusive` methods only.

    @property
    def _sim(self) -> CData:
        return self._handle.object.pointer

    @property
    def _definition(self) -> CData:
        return lib.throng_sim_get_def_v2(self._sim)

    @property
    def _tick(self) -> int:
        return int(lib.throng_sim_tick(self._sim))

    @property
    def _dimensions(self) -> int:
        return len(self._size)

    def _group_list(self, groups: Group | Iterable[Group] | None) -> tuple[CData, int]:
        """The indices and their count, or NULL for all."""
        if groups is None:
            return ffi.NULL, 0
        indices = [group_index(self._definition, group) for group in take.listed(groups)]
        return ffi.new("uint32_t[]", indices), len(indices)

    # What it is.

    @property
    def size(self) -> tuple[int, ...]:
        """The world's width and height in cells, and its depth if it is 3D."""
        return self._size

    @property
    def backend(self) -> Backend:
        """Where it runs: "cpu" or "gl"."""
        return self._options.backend

    @property
    @exclusive
    def renderer(self) -> str:
        """The name of the OpenGL device, or of the CPU back end."""
        return text_of(lib.throng_sim_renderer(self._sim))

    @property
    @exclusive
    def groups(self) -> tuple[str, ...]:
        """The names that a `group` column indexes."""
        return names(self._definition.groups, self._definition.group_count)

    @exclusive
    def states(self, group: Group) -> tuple[str, ...]:
        """The names that a `state` column indexes, for the NPCs of one group."""
        return states_of(self._definition, group_index(self._definition, group))

    @property
    @exclusive
    def tick_rate(self) -> int:
        """Ticks in a simulated second."""
        return int(self._definition.tick_rate)

    @property
    @exclusive
    def last_tick(self) -> int:
        """The scenario's `ticks`, at which `run` stops."""
        return int(self._definition.ticks)

    # Time.

    @property
    @exclusive
    def tick(self) -> int:
        """The number of steps taken."""
        return self._tick

    @property
    def time(self) -> float:
        """Simulated seconds since the start."""
        return self.tick / self.tick_rate

    @property
    @exclusive
    def ended(self) -> bool:
        """Whether the signal that the scenario's `until` names has been raised."""
        return bool(lib.throng_sim_ended(self._sim))

    def step(self, ticks: int = 1, *, progress: Progress = False) -> None:
        """Advances exactly so many ticks.

        Other threads run meanwhile. A Ctrl-C stops it between two ticks, and it can go on from
        there. `progress` is True for a line on standard error, or a function of (done, total).
        """
        self._advance(take.whole(ticks, "ticks"), progress, heed_end=False)

    def run(self, ticks: int | None = None, *, progress: Progress = False) -> None:
        """As `step`, but stops once it has `ended`. By default it goes up to `last_tick`."""
        self._advance(self._ticks_to_run(ticks), progress, heed_end=True)

    @exclusive
    def wait(self) -> None:
        """Waits until the GPU has done every step so far. Reads do that themselves."""
        started = time.perf_counter()
        call(lib.throng_sim_wait, self._sim)
        self._stepping_s += time.perf_counter() - started

    def _ticks_to_run(self, ticks: int | None) -> int:
        return max(self.last_tick - self.tick, 0) if ticks is None else take.whole(ticks, "ticks")

    def _advance(self, ticks: int, progress: Progress, heed_end: bool) -> int:
        meter, done = Meter(progress, ticks), 0
        try:
            while taken := self._advance_a_little(ticks - done, heed_end):
                done += taken
                meter.update(done)
                if done == ticks:
                    break
        finally:
            meter.finish()
        return done

    @exclusive
    def _advance_a_little(self, ticks: int, heed_end: bool) -> int:
        keeps = self._options.keep_reports
        if keeps and ticks:  # The step would drop these.
            self._take_reports(delayed=True)
        first, started = self._tick, time.perf_counter()
        call(lib.throng_py_advance, self._sim, min(ticks, 1) if keeps else ticks, heed_end, SLICE_S)
        self._stepping_s += time.perf_counter() - started
        self._steps += self._tick - first
        return self._tick - first

    # Reports.

    def reports(self, *, delayed: bool = False) -> Table:
        """What has happened since the last such call, by tick and then by id.

        The arrays are `type`, `tick`, `id`, `group`, `from`, `to`, `rule`, `other` and `position`,
        as in throng_report. A type is "state", "hit", "arrived", "died", "left", "stayed", "became"
        or "overflow". Unless the simulation has `keep_reports`, only the last three ticks have
        theirs, and missing any gives a warning. `delayed` leaves the last two for later, so as not
        to wait for a GPU.
        """
        table, missed = self._give_reports(delayed)
        if missed:
            message = f"the reports of {missed} ticks are gone; give the Sim keep_reports=True"
            warnings.warn(message, RuntimeWarning, stacklevel=2)
        return table

    @exclusive
    def _give_reports(self, delayed: bool) -> tuple[Table, int]:
        missed = max(self._tick - DELAY - 1 - self._mail.tick, 0)
        self._take_reports(delayed)
        tables, self._mail.tables = self._mail.tables, []
        return joined([_reports_of(ffi.NULL, ffi.NULL, 0), *tables]), missed

    def _take_reports(self, delayed: bool) -> None:
        items, count = get_list("throng_report", lib.throng_sim_reports, self._sim, timing(delayed))
        if count:
            positions = lib.throng_sim_report_positions(self._sim)
            self._mail.tables.append(_reports_of(items, positions, count))
        self._mail.tick = max(self._mail.tick, self._tick - (DELAY if delayed else 0))

    # Going back.

    @exclusive
    def checkpoint(self) -> Checkpoint:
        """Copies the simulation in memory, with the commands given so far."""
        mail = replace(self._mail, tables=list(self._mail.tables))
        mark = Checkpoint(self._handle, self._tick, mail)
        call(lib.throng_sim_checkpoint, self._sim, mark._part.out)
        return mark

    @exclusive
    def restore(self, checkpoint: Checkpoint) -> None:
        """Goes on from one of its own checkpoints, bit for bit. They all stay good."""
        if not isinstance(checkpoint, Checkpoint):
            raise Error(f"expected what checkpoint() gave, not {checkpoint!r:.60}")
        if checkpoint._handle is not self._handle:
            raise Error("the checkpoint is of another simulation; to copy one, use copy.copy")
        call(lib.throng_sim_restore, self._sim, checkpoint._part.pointer)
        self._mail = replace(checkpoint._mail, tables=list(checkpoint._mail.tables))


def _reports_of(items: CData, positions: CData, count: int) -> Table:
    return table_of("throng_report", items, count) | {"position": vectors(positions, count)}
