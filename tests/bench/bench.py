"""Prints the tables of README.md. The script `run` prepares for it."""

import importlib
import sys

for table in sys.argv[1:] or ["peers", "feel", "designs", "scale", "growth"]:
    importlib.import_module(table).report()
