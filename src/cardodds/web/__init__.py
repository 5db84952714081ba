"""The local web page and its JSON API: `cardodds serve`.

Start with `routes.py`. A request goes through these steps:

1. `guards.py` turns away other sites and oversized bodies, and `bodies.py` checks the fields.
2. `routes.py`, or `uploads.py` for an audit, pairs the request with a function of `tasks.py`.
3. `pool.py` runs that on a process of `worker.py`, which a limit or a cancel can kill.
4. The task calls the Python API, and `views.py` puts the result in the parts that the page draws.
5. `replies.py` sends it, whole or as a stream of events.

`app.py` puts these together, and `server.py` listens. The page itself is in `static/`.
"""
