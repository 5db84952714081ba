"""Seeded logs, fair and unfair."""
