"""Refuse an option that is given two values, where the parser would keep the last in silence."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from cardodds.errors import OptionError


def check_repeats(args: Sequence[str], valued: Collection[str], single: Mapping[str, str]) -> None:
    """`valued` options take a value. `single` maps each spelling of those that take only one to
    its usual spelling. The same value twice is harmless."""
    seen: dict[str, str] = {}
    for spelling, value in _values(args, valued):
        name = single.get(spelling)
        if name and seen.setdefault(name, value) != value:
            message = f"{name} is given twice, as {seen[name][:60]} and as {value[:60]}"
            raise OptionError(message, hint=f"It takes one value, so give {name} once.")


def _values(args: Sequence[str], valued: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each option and its value.

    >>> list(_values(["-n5", "--seed=1", "--board", "Ah", "AK"], {"-n", "--seed", "--board"}))
    [('-n', '5'), ('--seed', '1'), ('--board', 'Ah')]
    """
    rest = iter(args)
    for arg in rest:
        name, _, joined = arg.partition("=")
        if arg == "--":
            return
        if arg in valued:
            yield arg, next(rest, "")
        elif arg[:2] in valued:
            yield arg[:2], arg[2:]
        elif name in valued:
            yield name, joined
