"""The money in poker hand histories: who put in what, who could win it, and who took it.

Start at `reading.read_hands`. The readers of cards give it a record for each hand. A module for
each format (`text`, `ipoker`, `ohh`, `phh`, `pokernow`) replays the hand's moves on a
`table.Table`, and `settling` checks that the chips balance and makes a `hand.Hand`. What sets the
text sites apart is data, in `dialects` and `phrases`. The audit never imports this package.
"""
