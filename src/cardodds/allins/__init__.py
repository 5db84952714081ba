"""All-in luck: what a player won, against what the cards still to come were worth.

Start at `api.luck`. `logs/betting` gives it balanced hands. `pricing` finds the exact distribution
of each all-in, which `matchups` has the engine count. `tally` adds the hands up by currency, and
`chance` says how unusual the sum is. `report`, `layout` and `plot` show the result.
"""
