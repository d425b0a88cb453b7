"""Writes the package's cffi declarations from the C headers. Usage: declare.py OUTPUT"""

import re
import sys
from pathlib import Path

import cffi

HERE = Path(__file__).resolve().parent
HEADERS = [HERE.parent.parent / "src" / "throng.h", HERE / "bridge.h"]

# What cffi cannot parse, in the order in which it is taken out.
NOT_DECLARATIONS = [
    r"/\*.*?\*/",
    r"\\\n",
    r"^#ifdef __cplusplus.*?^#endif",
    r"^#[^\n]*",
    r"^static inline.*?^}",
    r"THRONG_API",
]


def declarations(header: Path) -> str:
    """The types and functions of a header."""
    text = header.read_text(encoding="utf-8")
    for pattern in NOT_DECLARATIONS:
        text = re.sub(pattern, " ", text, flags=re.DOTALL | re.MULTILINE)
    return text


if __name__ == "__main__":
    builder = cffi.FFI()
    builder.cdef("".join(map(declarations, HEADERS)))
    builder.set_source("throng._ffi", None)
    builder.emit_python_code(sys.argv[1])
