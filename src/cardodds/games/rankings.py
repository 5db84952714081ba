"""Read a game file's `[poker]` and `[rankings]` tables."""

from collections.abc import Mapping

from cardodds.cards.deck import JOKER, CardSet, Deck
from cardodds.cards.game import PokerRules
from cardodds.cards.notation import read_rank, read_set
from cardodds.cards.rankings import CATEGORIES, MOST_CARDS, Ace, Ranking
from cardodds.errors import suggestion
from cardodds.games.entries import Entries, Entry
from cardodds.games.rules import check_name

HIGH = "high"
"""The ranking that `poker.order` and `poker.ace_low` describe."""

_KEYS = ("about", "order", "direction", "ace", "cards", "qualifier", "unlike")
_SHARES_OF_A_POT = 2


def read_poker(
    table: Entries, defined: Entries, deck: Deck, sets: Mapping[str, CardSet]
) -> PokerRules:
    """`defined` is the `[rankings]` table. Only the rankings that the game picks are checked."""
    rankings = tuple(_named(name, table, defined, deck) for name in picked(table))
    wild = sets.get(JOKER, 0)
    if entry := table.get("wild"):
        wild |= read_set(" ".join(entry.names()), deck, sets, entry.where)
    use = _use(table["use"], rankings) if "use" in table else None
    return PokerRules(rankings, use, wild)


def picked(table: Entries) -> tuple[str, ...]:
    """The name of the ranking for each share of the pot."""
    entry = table.get("ranking")
    return entry.distinct(entry.names(), _SHARES_OF_A_POT) if entry else (HIGH,)


def _named(name: str, table: Entries, defined: Entries, deck: Deck) -> Ranking:
    if name in defined:
        return _ranking(defined[name], deck)
    if name != HIGH:
        names = [HIGH, *defined]
        hint = suggestion(name, names) or f"The rankings are {', '.join(names)}."
        raise table["ranking"].error(f"there is no ranking called {name}", hint)
    order = _high_order(table["order"]) if "order" in table else CATEGORIES
    ace_low = "ace_low" in table and table["ace_low"].typed(bool)
    return Ranking(order, ace=Ace.BOTH if ace_low else Ace.HIGH)


def _high_order(entry: Entry) -> tuple[str, ...]:
    # Most decks cannot make five of a kind, so a file may leave it out: then it is the best.
    *needed, five_of_a_kind = CATEGORIES
    order = tuple(dict.fromkeys([*entry.names(), five_of_a_kind]))
    if sorted(order) != sorted(CATEGORIES):
        raise entry.error(f"this must list, weakest first, all of {', '.join(needed)}")
    return order


def _ranking(entry: Entry, deck: Deck) -> Ranking:
    table = dict(entry.entries(_KEYS))
    if "order" not in table:
        raise entry.error("a ranking needs an order: its categories, from the lowest hand up")
    ranking = Ranking(
        order=table["order"].distinct(table["order"].names(), len(CATEGORIES)),
        low=_one_of(table, "direction", ("high", "low")) == "low",
        ace=Ace(_one_of(table, "ace", tuple(Ace))),
        cards=table["cards"].number(1, MOST_CARDS) if "cards" in table else MOST_CARDS,
        qualifier=_qualifier(table["qualifier"], deck) if "qualifier" in table else None,
        unlike="unlike" in table and table["unlike"].typed(bool),
    )
    _check_order(ranking, table["order"])
    is_plain_low = ranking.low and not (ranking.has_straights or ranking.has_flushes)
    if ranking.qualifier and (ranking.unlike or not is_plain_low):
        raise table["qualifier"].error("only a low that ignores straights and flushes has one")
    if ranking.unlike and not ranking.low:
        raise table["unlike"].error('this needs direction = "low"')
    return ranking


def _one_of(table: Entries, key: str, choices: tuple[str, ...]) -> str:
    """The first choice, unless the table makes another."""
    if key not in table:
        return choices[0]
    choice = table[key].typed(str).lower()
    if choice not in choices:
        raise table[key].error(f"this must be one of {', '.join(choices)}")
    return choice


def _qualifier(entry: Entry, deck: Deck) -> int:
    rank = read_rank(str(entry.value), deck)
    if rank is None:
        raise entry.error(f"{entry.value} is not a rank of this deck")
    return rank


def _check_order(ranking: Ranking, entry: Entry) -> None:
    if ranking.unlike:
        for name in ranking.order:
            check_name(name, entry.where)
        if len(ranking.order) != ranking.cards:
            raise entry.error(f"this must name the hands of 1 to {ranking.cards} cards")
        return
    for name in ranking.order:
        if name not in CATEGORIES:
            raise entry.error(f"{name} is not a category", suggestion(name, CATEGORIES))
    of_equal_ranks = [name for name in CATEGORIES if ranking.group_sizes(name)]
    listed = [name for name in ranking.order if ranking.group_sizes(name)]
    # The lowest hand is found by avoiding equal ranks, so those must come in their usual order.
    if listed != of_equal_ranks if ranking.low else set(listed) != set(of_equal_ranks):
        raise entry.error(f"this must include {', '.join(of_equal_ranks)}")


def _use(entry: Entry, rankings: tuple[Ranking, ...]) -> tuple[int, int] | None:
    """So many cards from the hand and from the board. `[]` drops an inherited rule."""
    if entry.value == []:
        return None
    for cards in {ranking.cards for ranking in rankings}:
        if entry.value not in [[own, cards - own] for own in range(1, cards)]:
            raise entry.error(f"this must be two numbers that add up to {cards}, such as [2, 3]")
    from_hand, from_board = entry.value
    return int(from_hand), int(from_board)
