"""Reading fields of many NPCs straight into new arrays."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _arguments as take
from ._arguments import Ids
from ._native import CData, call, ffi, get, lib, text_of
from ._tables import Table

VARIABLE = "var."
WHOLES = ("id", "group", "state")
VECTORS = {"position": ("x", "y", "z"), "velocity": ("vx", "vy", "vz")}
FLAGS = ("arrived", "ordered", "cut_off", "on_link")
FIELDS = (*WHOLES, *VECTORS, "health", "heading", *FLAGS)


def variables_of(sim: CData) -> tuple[str, ...]:
    count = lib.throng_sim_variable_count(sim)
    return tuple(text_of(lib.throng_sim_variable_name(sim, index)) for index in range(count))


def count_of(frame: CData) -> int:
    return int(get("size_t", lib.throng_frame_count, frame))


def read(sim: CData, frame: CData, ids: Ids | None, fields: Iterable[str] | None) -> Table:
    known = (*FIELDS, *(VARIABLE + name for name in variables_of(sim)))
    wanted = known if fields is None else take.listed(fields)
    count = count_of(frame) if ids is None else len(ids)
    table = {known[take.index_of(name, known, "field")]: _empty(name, count) for name in wanted}
    if count:
        columns = [column for name, values in table.items() for column in _columns(name, values)]
        chosen = ffi.NULL if ids is None else take.pointer("uint32_t", ids)
        structs = ffi.new("throng_column[]", columns)
        call(lib.throng_frame_columns, frame, chosen, count, structs, len(columns))
    return {name: values != 0 if name in FLAGS else values for name, values in table.items()}


def _empty(name: str, count: int) -> NDArray[Any]:
    shape = (count, 3) if name in VECTORS else (count,)
    return np.empty(shape, np.uint32 if name in WHOLES + FLAGS else np.float64)


def _columns(name: str, values: NDArray[Any]) -> list[dict[str, CData]]:
    """What to make each throng_column from. They keep its name alive."""
    first = ffi.cast("char *", take.pointer("char", values))
    number = lib.THRONG_UINT32 if values.dtype == np.uint32 else lib.THRONG_DOUBLE
    common = {"type": number, "first": first, "stride": values.strides[0]}
    if name.startswith(VARIABLE):
        variable = ffi.new("char[]", name.removeprefix(VARIABLE).encode())
        return [common | {"field": lib.THRONG_FIELD_VARIABLE, "variable": variable}]
    return [
        common
        | {
            "field": getattr(lib, "THRONG_FIELD_" + part.upper()),
            "first": first + i * values.itemsize,
        }
        for i, part in enumerate(VECTORS.get(name, (name,)))
    ]
