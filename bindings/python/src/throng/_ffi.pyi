# declare.py writes the module itself, in the build.
from typing import Any

ffi: Any
