"""Show the working: derive an answer as a few cases, each a product of choices.

Start at `explain.py`, which chooses what to explain, and `cases.py`, which is what comes out. Each
step hands the next a smaller problem, and raises `NoDerivation` if it finds nothing short:

    seats      how many seats do something: inclusion and exclusion over a few given seats
    chances    a chance under a condition: one hand stands for all that count alike
    counts     the deals that pass one test: several ways to look at them, of which one is kept
    profiles   those deals, listed by what each pile takes from each rank, suit or pool of cards
    templates  that list, covered by a few products of choices
    phrases    each product as a case, with words from `holdings`, `suiting`, `runs` and `names`

`breakdown` is the fallback, which only splits the exact count. Every count comes from the engine,
through `scene`, and is charged to the allowance in `effort`. Numbers are written as `formulas`.

`claims` (is a quoted figure right?) and `repeats` (what happens over many deals?) stand apart: they
need only the finished answer.
"""
