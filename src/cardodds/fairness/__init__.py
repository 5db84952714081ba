"""The shuffle audit: are these real deals consistent with a fair shuffle?

Start at `api.audit`, which reads the logs, and then `examining.examine`, which takes the deals
through four steps:

1. Put them in the order dealt, and cut them into slabs (`checks.slabs`).
2. Tally each slab, on any worker (`checks.tallying`).
3. Add the tallies, and turn each into a `Check` with a p-value (the rest of `checks`).
4. Judge the checks as one family, and lay out the verdict (`report`).

`monitor` replaces the judging with one that may be repeated every day, and keeps its totals in a
`state` file. `totals` audits published counts, and so needs only the last two steps.
"""
