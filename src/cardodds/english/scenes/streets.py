"""Which street a fact is about, and how much of the board is out by then."""

from cardodds.english.meaning import STREETS, Cards, Count, Fact, Made, Unclear, Who, Word

TIMES = ("dealt", *STREETS)
BOARD_AT = {"dealt": "", "flop": "flop", "turn": "flop + turn", "river": "board"}
CARDS_AT = {"dealt": 0, "flop": 3, "turn": 4, "river": 5}
_STREET_OF_SIZE = {size: street for street, size in CARDS_AT.items() if size}


def latest(*streets: str) -> str:
    return max(filter(TIMES.__contains__, streets), key=TIMES.index, default="dealt")


def is_zone(fact: Fact, name: str) -> bool:
    return fact.who == Who(name, is_zone=True)


def is_a_late_event(fact: Fact, street: str) -> bool:
    """To make a hand on the river is not to have had it before."""
    is_late = fact.when is not None and fact.when.how == "on" and street != "flop"
    is_event = fact.is_asked and fact.verb not in ("have", "be")
    return is_late and is_event and isinstance(fact.what, Made | Word)


def street_of(fact: Fact) -> str:
    if is_zone(fact, "board") and isinstance(fact.what, Cards):
        return _STREET_OF_SIZE.get(fact.what.size, "flop")
    if fact.who and fact.who.name in STREETS:
        return fact.who.name
    return fact.when.street if fact.when else ""


def needs_board(fact: Fact, now: str) -> bool:
    """Whether what someone is known to have takes more than their own cards."""
    if fact.who and fact.who.is_zone:
        return False
    if isinstance(fact.what, Made):
        return fact.what.category != "pair" or now != "dealt"
    return isinstance(fact.what, Word) and bool(fact.what.with_board)


def is_texture(fact: Fact, is_holding_known: bool) -> bool:
    if isinstance(fact.what, Made):
        if fact.what.category in ("pair", "trips") and not is_holding_known and not fact.verb:
            raise Unclear("Is that on the board itself, or with your cards?", fact)
        return fact.verb == "come"
    if isinstance(fact.what, Word):
        return not fact.what.with_board
    if isinstance(fact.what, Count) and isinstance(fact.what.of, Word) and not fact.what.of.alone:
        return False
    return isinstance(fact.what, Count | Cards) and fact.verb != "have"
