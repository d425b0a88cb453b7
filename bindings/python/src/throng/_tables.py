"""Copies of the library's arrays of structs, as NumPy arrays by name."""

import functools
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._native import CData, ffi, words_of

Table: TypeAlias = dict[str, NDArray[Any]]

FORMATS = {
    ffi.typeof(name): form
    for name, form in [("uint32_t", "u4"), ("bool", "?"), ("double", "f8"), ("throng_vec", "3f8")]
}


def copy_of(items: CData, count: int, dtype: np.dtype[Any]) -> NDArray[Any]:
    data = ffi.buffer(items, count * dtype.itemsize) if count else b""
    return np.frombuffer(data, dtype).copy()


def vectors(items: CData, count: int) -> NDArray[np.float64]:
    return copy_of(items, 3 * count, np.dtype(np.float64)).reshape(count, 3)


@functools.cache
def _layout(ctype: str) -> tuple[np.dtype[Any], dict[str, NDArray[np.str_]]]:
    """A struct's dtype, and the words of its members that are enums, which count from 0."""
    fields = dict(ffi.typeof(ctype).fields)
    enums = {name: field.type.cname for name, field in fields.items() if field.type.kind == "enum"}
    dtype = np.dtype(
        {
            "names": list(fields),
            "formats": [
                "u4" if name in enums else FORMATS[field.type] for name, field in fields.items()
            ],
            "offsets": [field.offset for field in fields.values()],
            "itemsize": ffi.sizeof(ctype),
        }
    )
    return dtype, {name: np.array(list(words_of(enum))) for name, enum in enums.items()}


def table_of(ctype: str, items: CData, count: int) -> Table:
    dtype, words = _layout(ctype)
    rows = copy_of(items, count, dtype)
    return {
        name: words[name][rows[name]] if name in words else np.ascontiguousarray(rows[name])
        for name in dtype.names or ()
    }


def joined(tables: list[Table]) -> Table:
    return {name: np.concatenate([table[name] for table in tables]) for name in tables[0]}
