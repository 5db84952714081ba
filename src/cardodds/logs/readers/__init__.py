"""From a file's bytes to deals. Start at `formats.py`, which lists the formats.

1. `sources` opens files and archives, and `blocks` decodes them into whole lines.
2. A format's reader gives a frame of text with the deal log's `columns`. Deal logs are such frames
   already (`delimited`, `tables`). Histories get there through `records`.
3. `survey` settles what a deal log leaves unsaid, such as its game.
4. `rows` judges every format's frames alike, with `grid` and `zones` for cards and `times` for
   dates.

`counts` stands apart: it reads published totals.
"""
