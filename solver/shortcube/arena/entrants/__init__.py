"""Entrants. They reach the arena over MCP, as any other does."""
