"""The C library, its errors, and its vocabularies."""

import functools
import os
from pathlib import Path
from typing import Any, TypeAlias

from ._ffi import ffi as ffi

CData: TypeAlias = Any
"""A pointer, struct or array of cffi's."""

NOBODY = 2**32 - 1
NEVER = -1.0

lib = ffi.dlopen(
    str(Path(__file__).with_name("libthrong" + (".dll" if os.name == "nt" else ".so")))
)


class Error(Exception):
    """A call that was refused, or that failed.

    `status` is "input", "memory", "system", "gl", "stale" or "full". `key` is the scenario key at
    fault, such as "events.2.block", or "".
    """

    __module__ = "throng"

    def __init__(self, message: str, status: str = "input", key: str = "") -> None:
        super().__init__(message)
        self.status = status
        self.key = key


def text_of(characters: CData) -> str:
    return str(ffi.string(characters).decode(errors="replace"))


@functools.cache
def words_of(enum: str) -> dict[str, int]:
    """An enum's values by the words of scenarios: THRONG_PLANNER_LAZY_THETA is "lazy-theta"."""
    values = {name: value for value, name in sorted(ffi.typeof(enum).elements.items())}
    prefix = os.path.commonprefix(list(values)).rpartition("_")[0] + "_"
    return {name[len(prefix) :].lower().replace("_", "-"): value for name, value in values.items()}


def word_of(enum: str, value: int) -> str:
    return next(word for word, other in words_of(enum).items() if other == value)


def error_of(error: CData) -> Error:
    status = word_of("throng_status", error.status).removeprefix("error-")
    return Error(text_of(error.message), status, text_of(error.key))


def call(function: CData, *arguments: object) -> None:
    """Calls a function that ends in a `throng_error *`, with the GIL released."""
    error = ffi.new("throng_error *")
    if function(*arguments, error) != lib.THRONG_OK:
        raise error_of(error)


def get(ctype: str, function: CData, *arguments: object) -> CData:
    """Calls a function whose last argument before the error is its result."""
    result = ffi.new(ctype + " *")
    call(function, *arguments, result)
    return result[0]


def get_list(ctype: str, function: CData, *arguments: object) -> tuple[CData, int]:
    """The same for one that lends an array, and gives its count."""
    items = ffi.new(ctype + " **")
    count = get("size_t", function, *arguments, items)
    return items[0], count


def default(name: str) -> CData:
    """A struct as throng_default_NAME() gives it."""
    ctype = "throng_options" if name == "options" else f"throng_{name}_def"
    made = ffi.new(ctype + " *")
    call(lib.throng_get_default, name.encode(), made, ffi.sizeof(ctype))
    return made
