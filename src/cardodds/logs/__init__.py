"""Logs of real deals: reading them into batches of cards, and writing them as one deal log.

Start at `reading.py`. It cuts the files into `shards`, whose `readers` turn text into `Deals`
(`deals.py`), and drops the copies (`identity.py`). Each record that is not used is accounted for
in a `Ledger`. `writing.py` goes the other way, and `api.py` joins the two as `convert`.
"""
