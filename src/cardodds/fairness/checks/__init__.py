"""The checks of an audit. Each is a tally that adds across slabs, and a way to judge it.

Start at `tallying`, which gathers them all. A *group* is the deals that are judged together: one
game, at one table size, with the same cards logged.

- Checks of the cards themselves: `zones`, `streets`, `across` and `repeats`.
- Checks that are questions: `standard` reads a game's own, `probes` decides how each can be put to
  a group, `battery` tallies them, `expecting` counts their chances, and `events` and `streaks`
  judge them. `splitting` and `columns` serve those that read the log's columns or earlier deals.
- Where hands are hidden: `hidden` bounds what they could do to the board, and `bands` applies that
  to the user's own checks.
- What they share: `slabs` and `pack` for the deals, `findings` for the results, and `tails` and
  `evalues` for the statistics.

`faults` guesses what kind of shuffler would fail the checks that failed.
"""
