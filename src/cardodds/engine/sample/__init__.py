"""Evaluate a graph on actual deals. Start at `observing`; `sampling` deals them at random."""
