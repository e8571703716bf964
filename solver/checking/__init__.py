"""The parts of check.py. They judge with cube.py, and share no code with the solver."""


class UsageError(Exception):
    """Bad options or a bad file."""
