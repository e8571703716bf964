"""Single answers: a model gets a cube and replies once."""
