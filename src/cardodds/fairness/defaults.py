"""The defaults of an audit's options. The command and the server read them as they start, so this
imports nothing."""

ALPHA = 0.01
SEQUENCE = "table"
# One thread puts the deals in order, and more than this many would only wait for it, using memory.
MOST_THREADS = 4
