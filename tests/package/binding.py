"""Uses the shared library from ctypes, with no compiler. Usage: binding.py LIBRARY"""
import ctypes as c
import sys

THRONG_FIELD_X, THRONG_FLOAT, THRONG_NOW = 7, 1, 0
NPCS = 5
SCENARIO = b"""
world: {size: [16, 16]}
kinds: {ant: {speed: 8, states: {walk: {do: goto}}}}
groups: {ants: {kind: ant, count: 5, spawn: [1, 1, 4, 4], goal: [14, 2]}}
"""


class Options(c.Structure):
    """Only as far as this needs it, as an earlier header would have it."""
    _fields_ = [("size", c.c_uint32), ("backend", c.c_int), ("gl_loader", c.c_void_p),
                ("threads", c.c_uint32), ("delayed_reads", c.c_bool)]


class Column(c.Structure):
    _fields_ = [("field", c.c_int), ("type", c.c_int), ("variable", c.c_char_p),
                ("first", c.c_void_p), ("stride", c.c_size_t)]


library = c.CDLL(sys.argv[1])
library.throng_version.restype = c.c_char_p
library.throng_scenario_def.restype = c.c_void_p


def call(name: str, *arguments: object) -> None:
    if getattr(library, "throng_" + name)(*arguments, None) != 0:
        sys.exit(f"throng_{name} failed")


options, size = Options(), c.c_size_t()
scenario, sim, saved, frame = (c.c_void_p() for _ in range(4))
call("get_default", b"options", c.byref(options), c.c_size_t(c.sizeof(options)))
call("scenario_parse", SCENARIO, c.c_size_t(len(SCENARIO)), None, None, c.c_size_t(0),
     c.byref(scenario))
call("sim_create", c.c_void_p(library.throng_scenario_def(scenario)), c.byref(options),
     c.byref(sim))
call("sim_save_bytes", sim, c.byref(saved), c.byref(size))
library.throng_sim_destroy(sim)
call("sim_load_bytes", saved, size, c.byref(options), c.byref(sim))
library.throng_bytes_free(saved)
for _ in range(300):
    call("sim_step", sim)
xs = (c.c_float * NPCS)()
column = Column(THRONG_FIELD_X, THRONG_FLOAT, None, c.addressof(xs), 0)
call("sim_frame", sim, THRONG_NOW, c.byref(frame))
call("frame_columns", frame, None, c.c_size_t(NPCS), c.byref(column), c.c_size_t(1))
print(f"throng {library.throng_version().decode()}: {sum(x > 12 for x in xs)} arrived")
