"""Scenarios from files and dicts. A dict goes to the library's reader as JSON, so it has the same
keys and checks as a file. Arrays of cells go beside that, by pointer, and so at any size."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _arguments as take
from ._native import CData, Error, call, error_of, ffi, lib, text_of

Source: TypeAlias = take.FilePath | Mapping[str, Any]
Overrides: TypeAlias = Mapping[str, Any] | Sequence[str]

DICT = "<dict>"
MOST_NESTING = 32  # The reader's own limit, which here also stops a dict that holds itself.
WALLS = ("world.cells", "world.map")


class Scenario:
    """A checked definition, for the length of one call."""

    def __init__(self, source: Source, overrides: Overrides | None) -> None:
        self._images: list[NDArray[np.uint8]] = []
        self._line_keys: list[str] = []
        self._kept: list[CData] = []
        try:
            self._scenario = self._read(source, () if overrides is None else overrides)
        except Error as error:
            raise self._by_key(error) from None
        self.definition = self._with_images(lib.throng_scenario_def_v2(self._scenario))

    def call(self, function: CData, *arguments: object) -> None:
        """Calls a function that takes the definition, and says where any fault in that lies."""
        error = ffi.new("throng_error *")
        if function(*arguments, error) != lib.THRONG_OK:
            lib.throng_scenario_locate(self._scenario, error)
            raise self._by_key(error_of(error))

    def _read(self, source: Source, overrides: Overrides) -> CData:
        texts = [ffi.new("char[]", take.text(text, "an override")) for text in self._set(overrides)]
        scenario = ffi.new("throng_scenario **")
        rest = (texts, len(texts), scenario)
        if isinstance(source, Mapping):
            self._line_keys, lines = map(list, zip(*self._lines("", source), strict=True))
            text = "\n".join(lines).encode(errors="replace")
            call(lib.throng_scenario_parse, text, len(text), DICT.encode(), *rest)
        elif isinstance(source, str | os.PathLike):
            call(lib.throng_py_scenario_load, take.path(source), *rest)
        else:
            raise Error(f"a scenario is the path of a file, or a dict; not {source!r:.60}")
        return ffi.gc(scenario[0], lib.throng_scenario_destroy)

    def _set(self, overrides: Overrides) -> Iterable[str]:
        """Overrides as --set takes them."""
        if not isinstance(overrides, Mapping):
            return take.listed(overrides)
        texts = []
        for name, value in overrides.items():
            key = _key_for(str(name), value)
            texts.append(key + "=" + " ".join(line for _, line in self._lines(key, value)))
        return texts

    def _lines(self, key: str, value: object, depth: int = 0) -> Iterator[tuple[str, str]]:
        """JSON, with the key that each line belongs to."""
        if depth > MOST_NESTING:
            raise Error(f"{key:.60}: lists and dicts are nested over {MOST_NESTING} deep")
        if isinstance(value, Mapping):
            yield key, "{"
            for name, item in value.items():
                yield from self._entry(key, str(name), item, depth)
            yield key, "}"
        elif isinstance(value, list | tuple) and any(isinstance(item, Mapping) for item in value):
            yield key, "["
            for index, item in enumerate(value):
                yield from self._lines(f"{key}.{index}", item, depth + 1)
                yield key, ","
            yield key, "]"
        else:
            yield key, _json(key, self._stand_in(key, value))

    def _entry(self, parent: str, name: str, item: object, depth: int) -> Iterator[tuple[str, str]]:
        key = f"{parent}.{name}" if parent else name
        written = "map" if _key_for(key, item) != key else name
        yield key, _json(key, written) + ":"
        yield from self._lines(key, item, depth + 1)
        yield key, ","

    def _stand_in(self, key: str, value: object) -> object:
        """An image passes through the reader, and any overrides, as the name of a file."""
        if not _is_image(value):
            return value
        if key in WALLS:
            self._images.append(take.walls(take.grid(value, key), key))
        elif key.startswith("world.layers."):
            self._images.append(take.grey(take.grid(value, key), key))
        else:
            return value
        return f"<array {len(self._images) - 1}>"

    def _put_image(self, owner: CData, file: str, pixels: str) -> None:
        name = getattr(owner, file)
        found = name and self._images and re.search(r"<array (\d+)>$", text_of(name))
        if found and int(found[1]) < len(self._images):
            image = self._images[int(found[1])]
            setattr(owner, file, ffi.NULL)
            setattr(owner, pixels, take.pointer("uint8_t", image))
            owner.height, owner.width = image.shape

    def _with_images(self, given: CData) -> CData:
        definition = ffi.new("throng_sim_def *", given[0])
        world = ffi.new("throng_world_def *", given.world[0])
        layers = ffi.new("throng_layer_def[]", [world.layers[i] for i in range(world.layer_count)])
        self._kept = [world, layers]
        definition.world, world.layers = world, layers
        self._put_image(world, "map", "cells")
        for layer in layers:
            self._put_image(layer, "file", "pixels")
        return definition

    def _by_key(self, error: Error) -> Error:
        """A line of the JSON would mean nothing to the caller."""
        found = re.match(DICT + r"(?::(\d+):\d+)?: (.*)", str(error), re.DOTALL)
        if not found:
            return error
        key = self._line_keys[min(int(found[1]), len(self._line_keys)) - 1] if found[1] else ""
        message = found[2] if found[2].startswith(key) else f"{key}: {found[2]}"
        if "world.cells" in self._line_keys:  # The reader has seen an array of them as a map.
            message = message.replace("has both 'map'", "has both 'cells'")
        return Error(message, error.status, error.key or key)


def _is_image(value: object) -> bool:
    return isinstance(value, np.ndarray) and value.ndim > 0 and value.dtype.kind in "biuf"


def _key_for(key: str, value: object) -> str:
    return "world.map" if key in WALLS and _is_image(value) else key


def _json(key: str, value: object) -> str:
    def plain(item: object) -> object:
        if isinstance(item, os.PathLike):
            return os.fspath(item)
        if isinstance(item, np.ndarray | np.generic) and item.dtype != np.longdouble:
            return item.tolist()
        raise TypeError(f"a scenario cannot hold {item!r:.60}")

    try:
        return json.dumps(value, default=plain, ensure_ascii=False)
    except (TypeError, ValueError) as error:
        raise Error(f"{key}: {error}", key=key) from None
