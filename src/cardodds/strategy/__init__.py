"""A play's best options, told so that a person can take them to the table. It knows no game.

Start at `model`, which has what a strategy holds. `solver` counts the play, and `telling` makes
each choice: `naming` puts cards in words, `features` finds what might decide the choice,
`grouping` picks the few that do, and `grids` lays those out. For a choice of cards, `ordering`
takes their place. `result` prints a strategy, through `layout` and `plot`.
"""
