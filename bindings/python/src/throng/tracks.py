"""NPCs over time, as a pandas table and as PedPy's text."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _arguments as take
from ._columns import VECTORS
from ._native import Error
from ._tables import Table, joined

if TYPE_CHECKING:
    import pandas as pd


class Recorder:
    """Gathers reads of NPCs, and makes one table of them."""

    def __init__(self, groups: Sequence[str], tick_rate: int, every: int) -> None:
        try:
            import pandas
        except ImportError as error:
            raise ImportError("tables need pandas: pip install pandas") from error
        self._pandas = pandas
        self._groups = list(groups)
        self._tick_rate = tick_rate
        self._every = every
        self._state_codes: dict[str, int] = {}
        self._tables: list[Table] = []

    def add(self, tick: int, npcs: Table, states: Sequence[Sequence[str]]) -> None:
        """`states` has the names of each group's, which `replace_states` may change."""
        codes = np.zeros((len(states), max(map(len, states), default=0)), np.int16)
        for row, names in zip(codes, states, strict=True):
            known = self._state_codes
            row[: len(names)] = [known.setdefault(name, len(known)) for name in names]
        named = npcs | {"state": codes[npcs["group"], npcs["state"]]}
        self._tables.append({"tick": np.full(len(npcs["id"]), tick, np.int64)} | named)

    def table(self) -> "pd.DataFrame":
        """One row for each NPC in each read."""
        arrays = joined(self._tables)
        ticks = arrays.pop("tick")
        columns: dict[str, Any] = {
            "tick": ticks,
            "time": ticks / self._tick_rate,
            "frame": ticks // self._every,
        }
        for name, values in arrays.items():
            columns |= (
                zip(VECTORS[name], values.T, strict=True) if name in VECTORS else {name: values}
            )
        columns["id"] = columns["id"].astype(np.int64)
        for name, names in (("group", self._groups), ("state", list(self._state_codes))):
            columns[name] = self._pandas.Categorical.from_codes(
                columns[name], self._pandas.Index(names)
            )
        table = self._pandas.DataFrame(columns, copy=False)
        table.attrs["frame_rate"] = self._tick_rate / self._every
        return table


def check_cell_size(cell_size: float) -> float:
    """Gives it back if it is a length."""
    if take.number(cell_size, "cell_size") <= 0:
        raise Error(f"cell_size is the side of a cell in metres, above 0; not {cell_size}")
    return float(cell_size)


def write_pedpy(tracks: "pd.DataFrame", path: take.FilePath, cell_size: float = 1) -> None:
    """Writes rows of `Sim.record` as the text that PedPy's `load_trajectory` reads, in metres.

    `cell_size` is the side of a cell in metres. The axes stay as they are, so walls need only be
    scaled by the same.
    """
    scale = check_cell_size(cell_size)
    lacking = [name for name in ("id", "frame", "x", "y", "z") if name not in tracks]
    if lacking:
        raise Error(f"the tracks lack the columns {', '.join(lacking)}")
    if "frame_rate" not in tracks.attrs:
        raise Error('the tracks have lost attrs["frame_rate"]; set it to the frames in a second')
    rows = tracks[["id", "frame"]].assign(**{axis: tracks[axis] * scale for axis in "xyz"})
    with open(take.path(path), "w", encoding="utf-8", newline="") as file:
        file.write(f"# framerate: {tracks.attrs['frame_rate']:.12g}\n# id frame x/m y/m z/m\n")
        rows.sort_values(["id", "frame"]).to_csv(
            file, sep=" ", header=False, index=False, float_format="%.6f", lineterminator="\n"
        )
