"""`cardodds range`: what a range holds, what it hits, and how it fares. Start at `api`.

`spot` reads the ranges and the board. `sorting` asks which kinds each hand is, and `pots` what each
hand and each next card wins. `api` adds those answers up into the `groups` of a `result`, which
`layout` arranges for reading and `plot` draws. `grid` is the grid of starting hands, and `painting`
changes a range by its squares.
"""
