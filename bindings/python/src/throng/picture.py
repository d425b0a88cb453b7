"""The picture that the program's --png writes. It needs no OpenGL."""

import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _arguments as take
from ._handle import Slot
from ._native import CData, call, ffi, lib


class Picture:
    """A notebook shows it, and Matplotlib's `imshow` takes it."""

    __module__ = "throng"

    def __init__(self, width: int, height: int, data: bytes) -> None:
        self._pixels = np.frombuffer(data, np.uint8).reshape(height, width, 3)

    @property
    def pixels(self) -> NDArray[np.uint8]:
        """RGB, as [y, x, channel]."""
        return self._pixels.copy()

    def save(self, path: take.FilePath) -> None:
        """Writes a PNG."""
        height, width, _ = self._pixels.shape
        pixels = take.pointer("uint8_t", self._pixels)
        call(lib.throng_py_save_png, take.path(path), pixels, width, height)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self._pixels, dtype)

    def _repr_png_(self) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "picture.png")
            self.save(path)
            return path.read_bytes()

    def __repr__(self) -> str:
        return f"<throng.Picture of {self._pixels.shape[1]} by {self._pixels.shape[0]} pixels>"


def picture_of(sim: CData) -> Picture:
    """Draws a throng_sim."""
    pixels, sides = Slot("uint8_t", lib.throng_bytes_free), ffi.new("int32_t[2]")
    try:
        call(lib.throng_py_draw, sim, pixels.out, sides, sides + 1)
        width, height = sides
        return Picture(width, height, bytes(ffi.buffer(pixels.pointer, 3 * width * height)))
    finally:
        pixels.empty()
