"""Count a problem exactly. Start at `loop`, which has a worked example, then `counting`.

`orders` proposes orders of dealing, `steps` compiles one, and `planner` picks the cheapest. The
loop crosses a table of `states` with each step's `moves`, a block of the `grid` at a time. `seats`
fills the seats that a question does not name, and `shortcuts` lists the ways to do less.
"""
