"""The standard charts. Each is data, in `files/`, and is computed by `ask` when it is wanted.

Start with `compute.py`, which has `chart` and `book`. A chart goes through these steps:

1. `schema.py` reads its table of a TOML file into a `Recipe`, and `catalogue.py` finds it by name.
2. `compute.py` asks the recipe's questions, and `checkpoint.py` saves a slow chart's answers.
3. `cells.py` gives each figure its row and column.
4. `result.py` shows the `Chart`, and `book.py` shows many as one document.
"""
