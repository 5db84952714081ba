"""What an audit returns. Start at `report.Report`.

`outcome` holds its data. `layout` puts that into sections of words, with `tables` of checks, for
the terminal and the page alike. `page` fills the HTML template, and adds the `plots`.
"""
