"""Poker at the table: equity, outs and the draw. Each writes questions and reads `ask`'s rows."""
