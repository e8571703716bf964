"""The rules of a match. They know no transport, database or screen, and are told the time."""
