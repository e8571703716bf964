"""Requests that the arena makes: to the endpoint of a model, and to another service."""
