"""The checks of an audit. Each is a tally that adds across slabs, and a way to judge it."""
