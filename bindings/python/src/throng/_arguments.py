"""From what a caller gives to what C takes. Arrays are copied, since calls release the GIL."""

import contextlib
import operator
import os
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import CData, Error, default, ffi, lib, words_of

FilePath: TypeAlias = str | os.PathLike[str]
Place: TypeAlias = str | Sequence[str] | Mapping[str, str] | ArrayLike
Formation: TypeAlias = str | Mapping[str, Any]
Floats: TypeAlias = NDArray[np.float64]
Ids: TypeAlias = NDArray[np.uint32]

MOST_WHOLE = 2**32 - 1


def text(value: str, what: str = "a name") -> bytes:
    if not isinstance(value, str) or "\0" in value:
        raise Error(f"{what} must be text with no NUL in it, not {value!r:.60}")
    return value.encode(errors="replace")


def path(value: FilePath) -> bytes:
    with contextlib.suppress(TypeError, UnicodeError):
        if b"\0" not in (encoded := os.fsencode(value)):
            return encoded
    raise Error(f"expected the path of a file, not {value!r:.60}")


def listed(values: Any) -> list[Any]:
    """From one or many. A text is one."""
    several = np.iterable(values) and not isinstance(values, str | bytes)
    return list(values) if several else [values]


def whole(value: int, what: str, least: int = 0, most: int = MOST_WHOLE) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise Error(f"{what} must be a whole number, not {value!r:.60}") from None
    if not least <= number <= most:
        raise Error(f"{what} must be from {least} to {most}, not {number}")
    return number


def index_of(name: str, names: Sequence[str], what: str) -> int:
    if not isinstance(name, str) or name not in names:
        known = "expected one of: " + ", ".join(names) if names else "none is defined"
        raise Error(f"there is no {what} {name!r:.60}; {known}")
    return names.index(name)


def choice(word: str, enum: str, what: str) -> int:
    words = words_of(enum)
    return list(words.values())[index_of(word, list(words), what)]


def array(values: object, what: str) -> NDArray[Any]:
    try:
        given = np.asarray(list(values) if isinstance(values, set | frozenset) else values)
    except ValueError:
        raise Error(f"{what} has rows of different lengths") from None
    if given.dtype.kind not in "biuf":
        raise Error(f"{what} must be given in numbers, not as {values!r:.60}")
    return given


def floats(values: object, what: str) -> Floats:
    given = array(values, what).astype(np.float64, order="C")
    if not np.isfinite(given).all():
        raise Error(f"{what} must be finite, and has {given[~np.isfinite(given)][0]}")
    return given


def number(value: object, what: str) -> float:
    given = floats(value, what)
    if given.ndim:
        raise Error(f"{what} must be one number, not an array of shape {given.shape}")
    return float(given)


def ids(values: ArrayLike, what: str = "ids") -> Ids:
    given = array(values, what)
    if given.dtype.kind == "b":
        raise Error(f'{what} must be whole numbers, not a mask; give npcs["id"][mask]')
    if given.ndim > 1:
        raise Error(f"{what} must be one number or a list, not an array of shape {given.shape}")
    wrong = ~((given >= 0) & (given <= np.float64(MOST_WHOLE)) & (given == np.floor(given)))
    if wrong.any():
        raise Error(f"{what} must be whole numbers from 0 to {MOST_WHOLE}, not {given[wrong][0]}")
    return given.astype(np.uint32).reshape(-1)


def each(values: NDArray[Any], shape: tuple[int, ...], what: str) -> Floats:
    """One for each of `shape[0]`, from as many or from one for all."""
    try:
        return np.broadcast_to(values, shape).astype(np.float64, order="C")
    except ValueError:
        raise Error(f"give one of {what}, or one for each of {shape[0]}") from None


def points(values: object, dimensions: int, what: str) -> Floats:
    """n by 3, from one point or many. A flat world takes a z too, as its reads give one."""
    given = floats(values, what)
    if given.shape == (0,):
        return np.zeros((0, 3))
    if given.ndim not in (1, 2) or given.shape[-1] not in (dimensions, 3):
        form = "(x, y)" if dimensions == 2 else "(x, y, z) in a 3D world"
        raise Error(f"{what} must be {form}, or rows of that; its shape is {given.shape}")
    rows = np.atleast_2d(given)
    result = np.zeros((len(rows), 3))
    result[:, :dimensions] = rows[:, :dimensions]
    return result


def point(value: object, dimensions: int, what: str) -> list[float]:
    given = points(value, dimensions, what)
    if len(given) != 1:
        raise Error(f"{what} must be one point, not {len(given)}")
    return list(given[0].tolist())


def circle(centre: object, radius: float, dimensions: int) -> list[float]:
    return [*point(centre, dimensions, "the centre"), number(radius, "the radius")]


def segments(starts: ArrayLike, ends: ArrayLike, dimensions: int) -> Floats:
    """n by 2 by 3. Either may be one point for all."""
    first, last = points(starts, dimensions, "a start"), points(ends, dimensions, "an end")
    shape = (len(last) if len(first) == 1 else len(first), 3)
    return np.stack([each(first, shape, "the starts"), each(last, shape, "the ends")], axis=1)


def rect(value: object, dimensions: int) -> CData:
    given = floats(value, "a rect")
    members = "xywh" if dimensions == 2 else "xyzwhd"
    if given.shape != (len(members),):
        raise Error(f"a rect must be ({', '.join(members)}), not {value!r:.60}")
    # Given as an argument, a dict would leave the other members undefined.
    return ffi.new("throng_rect *", dict(zip(members, given.tolist(), strict=True)))[0]


def grid(values: object, what: str) -> NDArray[Any]:
    given = array(values, what)
    if given.ndim != 2 or not given.size:
        raise Error(f"{what} must be an array of rows by columns; its shape is {given.shape}")
    return given


def walls(values: NDArray[Any], what: str) -> NDArray[np.uint8]:
    if np.isnan(values).any():
        raise Error(f"{what} has a NaN; a cell is 0 for free, or any other number for a wall")
    return np.array(values != 0, np.uint8, order="C")


def grey(values: NDArray[Any], what: str) -> NDArray[np.uint8]:
    wrong = ~((values >= 0) & (values <= 255) & (values == np.floor(values)))
    if wrong.any():
        raise Error(
            f"{what} takes whole numbers from 0 to 255, not {values[wrong][0]}; "
            "only a living layer holds others, which set_layer can give it"
        )
    return values.astype(np.uint8, order="C")


def pointer(ctype: str, values: NDArray[Any]) -> CData:
    """It keeps the array alive, but a struct that it is stored in does not keep it."""
    return ffi.from_buffer(ctype + "[]", values)


def fill_place(place: CData, value: Place, dimensions: int, kept: list[CData]) -> None:
    """Takes the forms of a scenario. `kept` gains what the struct points to."""

    def keep(data: CData) -> CData:
        kept.append(data)
        return data

    def name(given: str) -> CData:
        return keep(ffi.new("char[]", text(given, "a place")))

    if isinstance(value, str):
        place.type, place.name = lib.THRONG_PLACE_NAME, name(value)
    elif isinstance(value, Mapping):
        if list(value) != ["random"]:
            raise Error(f'a place that is a dict must be {{"random": ZONE}}, not {value!r:.60}')
        place.type, place.name = lib.THRONG_PLACE_RANDOM, name(value["random"])
    elif isinstance(value, Sequence) and value and isinstance(value[0], str):
        place.type, place.count = lib.THRONG_PLACE_NAMES, len(value)
        place.names = keep(ffi.new("char *[]", [name(str(zone)) for zone in value]))
    elif (given := floats(value, "a place")).shape == (2 * dimensions,):
        place.type, place.rect = lib.THRONG_PLACE_RECT, rect(given, dimensions)
    elif given.ndim == 1:
        place.type, place.point = lib.THRONG_PLACE_POINT, point(given, dimensions, "a place")
    else:
        place.points = keep(pointer("throng_vec", points(given, dimensions, "a place")))
        place.type, place.count = lib.THRONG_PLACE_POINTS, len(given)


def formation(value: Formation) -> CData:
    keys = value if isinstance(value, Mapping) else {"shape": value}
    for key in keys:
        index_of(key, ["shape", "columns", "spacing"], "key of a formation")
    made = default("formation")
    made.shape = choice(keys.get("shape", "block"), "throng_shape", "shape")
    made.columns = whole(keys.get("columns", made.columns), "columns")
    made.spacing = number(keys.get("spacing", made.spacing), "spacing")
    return made
