"""Tasks and matches for language models. `shortcube-arena --help` lists the commands.

`reward` is the only name for other programs to import; the modules may change.
"""

from .environment.scoring import reward

__all__ = ["reward"]
