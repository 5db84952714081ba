"""Seeded deal logs from fair and faulty shufflers, to see what the audit makes of a known fault.

Start at `dealing.py`. It draws on `shufflers` for the order of the deck, `rigging` for planted
faults, and `players` for what a table would fold or pass. `api.py` holds `deal`.

One seed must always give one log, so the order in which random numbers are drawn may not change.
"""
