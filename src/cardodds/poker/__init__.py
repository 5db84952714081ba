"""Poker at the table: equity, outs and the draw. Start at `equity`.

Each command reads its cards (`taken`, `holdings`), prepares a question, and weighs it with those
cards known. Who wins is always the game's word `share`, so a game file can change it.

| Command | Counts in | Gives |
| --- | --- | --- |
| `equity` | `showdowns`, `shares`, `pot` | `equity_result` |
| `outs` | `runouts` | `outs_result` |
| `draw` | `draw`, with `payouts` | `draw_result` |
"""
