"""Quicker ways to the same count."""
