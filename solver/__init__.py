"""Lets a checkout use the package's modules with no install, as in `python3 -m solver.arena`."""

__path__.append(f"{__path__[0]}/shortcube")
