"""Results as people and programs read them: text, Markdown, HTML, JSON, CSV and plots.

Nothing here counts, and nothing elsewhere reads back what is written here. Start with
`printable.py`, the base class of every result. From there, a result goes one of three ways:

- For people, `layout.py` arranges it in the few kinds of block of `blocks.py`, which writes each
  as text, Markdown or HTML. `figures.py` rounds the numbers, and `pages.py` fills `templates/`.
- For programs, `data.py` gives the JSON and the CSV.
- As a picture, `plots.py` gives a Vega-Lite chart, and draws it.

`formats.py` is the table of output formats, and the place to add one.
"""
