"""`cardodds serve`."""

import threading
from typing import Annotated

from cardodds.cli import terminal
from cardodds.cli.options import option
from cardodds.errors import OptionError
from cardodds.web.limits import MEGABYTE, Limits

_LAST_PORT = 65_535

Port = Annotated[int | None, option("--port", "N", "0 is any free port. [8052, if it is free]")]
NoBrowser = Annotated[bool, option("--no-browser", None, "Do not open the page.")]
Seconds = Annotated[
    float, option("--time-limit", "S", f"Stop a job after this long. [{Limits.seconds:g}]")
]
Memory = Annotated[
    int,
    option("--memory-limit", "MB", f"Stop a job at this size. [{Limits.memory_bytes // MEGABYTE}]"),
]


def command(
    port: Port = None,
    no_browser: NoBrowser = False,
    time_limit: Seconds = Limits.seconds,
    memory_limit: Memory = Limits.memory_bytes // MEGABYTE,
) -> None:
    """Open the web page. It works offline, and only this machine can reach it.

    \b
    cardodds serve
    cardodds serve --port 9000 --no-browser
    """
    if port is not None and not 0 <= port <= _LAST_PORT:
        raise OptionError(f"--port takes a number from 0 to {_LAST_PORT}, not {port}")
    for name, limit in {"--time-limit": time_limit, "--memory-limit": memory_limit}.items():
        if not 0 < limit < float("inf"):
            raise OptionError(f"{name} takes a number above 0, not {limit:g}")

    import webbrowser

    from cardodds.web.server import Server

    def ready(url: str) -> None:
        terminal.show(f"cardodds is at {url} (Ctrl-C stops it)")
        if not no_browser:
            # Some browsers' commands do not return until the browser is closed.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    Server(port, Limits(seconds=time_limit, memory_bytes=memory_limit * MEGABYTE), ready).run()
