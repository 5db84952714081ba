"""Readers for each kind of log. `formats.py` tells them apart by their content."""
