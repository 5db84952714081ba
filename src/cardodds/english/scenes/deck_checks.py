"""Questions about a built deck that seem plain, and are not."""

from cardodds.english.lexicon import DATA
from cardodds.english.meaning import Meaning, Unclear

_TIMES = ("opening", "drawn", "draws", "turn")


def check_one_time(meaning: Meaning) -> None:
    """Everything that is asked is counted among the same cards."""
    places = {key: meaning.places[key].start for key in _TIMES if key in meaning.setting}
    times = sorted(set(places.values()))
    facts = sorted(fact.start for fact in meaning.asked)
    if len(times) < 2 or not facts:
        return
    is_among_facts = any(facts[0] < time < facts[-1] for time in times)
    is_parted = any(times[0] < fact < times[-1] for fact in facts)
    if is_parted and (is_among_facts or "draws" in places):
        raise Unclear("This speaks of two lots of cards. Ask about one, or say how many in all.")


def check_apart(asked: set[str], held: set[str], within: set[str]) -> None:
    """Piles share no card. `within` are kinds of which the text says that one is in another."""
    for whole, parts in DATA["overlaps"].items():
        if whole in asked and any(name.split("_")[-1] in parts.split(", ") for name in asked):
            raise _overlap(whole)
    for whole in sorted(asked):
        parts = [name for name in held if name.endswith(f"_{whole}")]
        if any(not name.startswith("non_") for name in parts) and whole not in within:
            raise _overlap(whole)
    if len(within & asked) > 1:
        raise Unclear("Some of these cards are of both kinds. Count each card once.")


def _overlap(whole: str) -> Unclear:
    return Unclear(f"Some of these cards may be {whole}s too. Count each card once.")
