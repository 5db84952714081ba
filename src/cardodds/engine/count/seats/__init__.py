"""Count the seats that a question does not name, without listing their hands. Start at `filling`.

`labels` says what each hand adds to the question's counters, and `twins` merges the cards that
then look alike. `counters` turns the counters into a small machine, and `automata` the hands into
another, which the kernel in `kernels.fillings` walks.
"""
