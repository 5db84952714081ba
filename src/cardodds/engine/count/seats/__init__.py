"""Unnamed seats are interchangeable: label the hands they could hold, then count by label."""
