#!/usr/bin/env python3
"""Makes a cave through libhexcave and prints its first layer: cave.py [PRESET [SEED]]"""
import ctypes
import ctypes.util
import json
import sys
from ctypes import POINTER, c_bool, c_char, c_char_p, c_int, c_uint, c_void_p


class Error(ctypes.Structure):
    _fields_ = [("line", c_int), ("column", c_int), ("cancelled", c_bool),
                ("message", c_char * 2048)]


lib = ctypes.CDLL(ctypes.util.find_library("hexcave") or "libhexcave.so.0")
lib.hexcave_make.argtypes = [c_char_p, c_char_p, POINTER(c_char_p), POINTER(Error)]
lib.hexcave_make.restype = c_void_p
lib.hexcave_json.argtypes = [c_void_p, c_int, c_uint]
lib.hexcave_json.restype = c_char_p
lib.hexcave_last_error.argtypes = [c_void_p]
lib.hexcave_last_error.restype = POINTER(Error)
lib.hexcave_free.argtypes = [c_void_p]
lib.hexcave_free.restype = None


def generate(preset, seed=None, changes=()):
    """Returns what `hexcave generate -f json` writes. Each change is "KEY=VALUE"."""
    error = Error()
    array = (c_char_p * (len(changes) + 1))(*(change.encode() for change in changes))
    world = lib.hexcave_make(preset.encode(), None if seed is None else str(seed).encode(),
                             array, error)
    if not world:
        raise ValueError(error.message.decode())
    try:
        text = lib.hexcave_json(world, 0, 0)
        if text is None:
            raise ValueError(lib.hexcave_last_error(world).contents.message.decode())
        return json.loads(text)
    finally:
        lib.hexcave_free(world)


if __name__ == "__main__":
    try:
        cave = generate(*sys.argv[1:3] or ["delve"], changes=["grid.shape=pointy"])
    except ValueError as mistake:
        sys.exit(str(mistake))
    layer = cave["layers"][0]
    for row, glyphs in enumerate(layer["tiles"]):
        print(" " * (row % 2) + " ".join(glyphs))
    print(f"seed {cave['seed']}: the route has {len(layer['route'])} tiles")
