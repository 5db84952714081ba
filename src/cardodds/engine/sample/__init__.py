"""Evaluate a graph on random or logged deals."""
