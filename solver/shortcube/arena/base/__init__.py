"""What every other part of the arena uses: JSON, and the failure that a command reports."""
