"""The rules at work: tools, tokens, the database and signed results. It knows no transport."""
