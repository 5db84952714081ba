"""The kinds of deal that a question can be about. Each turns facts into the formal language.

Start at `scene.Scene`, which words a clause. `choose` picks the subclass that a question needs.
"""

from cardodds.cards.game import Game
from cardodds.english.lexicon import DATA, USUAL, families_of
from cardodds.english.meaning import (
    Amount,
    Cards,
    Count,
    Fact,
    Kind,
    Made,
    Meaning,
    Outcome,
    Unclear,
    Word,
)
from cardodds.english.scenes.again import Again
from cardodds.english.scenes.board import Board
from cardodds.english.scenes.built_deck import BuiltDeck
from cardodds.english.scenes.outs import Outs, is_about_outs
from cardodds.english.scenes.pack import Pack
from cardodds.english.scenes.partners import Partners
from cardodds.english.scenes.people import has_partners
from cardodds.english.scenes.replacing import Replacing
from cardodds.english.scenes.scene import Scene
from cardodds.english.scenes.stages import Exchange, Streets
from cardodds.english.scenes.table import Table
from cardodds.english.scenes.tricks import Tricks

_PACK_SETTINGS = {"drawn", "draws", "deck", "from_deck", "replaced", "decks", "removed", "one_card"}


def choose(meaning: Meaning, game: Game, is_game_named: bool) -> type[Scene]:
    setting = meaning.setting
    if not game.deck.ranks:
        return BuiltDeck
    if "same_again" in setting:
        return Again
    has_board = "flop" in game.zones
    if has_board and is_about_outs(meaning):
        return Outs
    is_exchanged = bool({"discards", "discards_the_rest"} & set(setting))
    is_exchanged = is_exchanged or ("draw" in setting and not has_board)
    if is_exchanged or any(fact.verb in ("keep", "discard") for fact in meaning.known):
        return Exchange
    holds_a_hand = any(isinstance(fact.what, Made | Word) for fact in meaning.known)
    improves = all(isinstance(f.what, Made | Outcome) and not f.when for f in meaning.asked)
    if holds_a_hand and improves and not is_game_named and setting.get("drawn") in (1, 2, 3):
        return Exchange
    if not is_game_named and not _needs_a_table(meaning):
        is_drawn = any(f.verb == "draw" or (f.who and f.who.place) for f in meaning.facts)
        is_drawn = is_drawn or setting.get("all_of", 2) != 2
        is_drawn = is_drawn or any(fact.joiner == "THEN" for fact in meaning.asked)
        is_drawn = is_drawn or _is_about_any_cards(meaning)
        if is_drawn or _PACK_SETTINGS & set(setting) or _is_about_five_cards(meaning):
            return Replacing if "replaced" in setting else Pack
        if _is_a_bare_count(meaning):
            raise Unclear("In which game, or among how many cards?", meaning.facts[0])
    if has_board:
        return Board
    is_drawn_to = "drawn" in setting or any(fact.verb == "draw" for fact in meaning.asked)
    if meaning.known and is_drawn_to and "first" not in setting and game.name == USUAL["exchange"]:
        return Exchange
    if has_partners(game):
        return Partners
    if "no_board" in families_of(game):
        return Tricks
    return Streets if game.seats.cards[:1] == (7,) else Table


def _needs_a_table(meaning: Meaning) -> bool:
    def does(fact_what: object) -> bool:
        return isinstance(fact_what, Word) and not fact_what.alone

    return "players" in meaning.setting or any(
        fact.when
        or fact.is_at_table
        or (fact.who and fact.who.name not in ("me", "they", "card", "first"))
        or does(fact.what)
        or (isinstance(fact.what, Cards) and fact.what.is_range)
        for fact in meaning.facts
    )


def _is_about_any_cards(meaning: Meaning) -> bool:
    """Nothing in "it is a spade" says that the game is hold'em."""
    facts = meaning.facts
    are_counts = all(isinstance(fact.what, Count) and not fact.is_in_hand for fact in facts)
    is_plain = not {"all_of", "deals"} & set(meaning.setting)
    is_all = any(isinstance(fact.what, Count) and not fact.what.amount for fact in facts)
    verbs = {fact.verb for fact in facts} - {""}
    return are_counts and is_plain and (verbs == {"be"} or (is_all and not verbs))


def _is_a_bare_count(meaning: Meaning) -> bool:
    """Nothing in "at least two hearts" says which cards are counted."""
    match meaning.facts:
        case [Fact(what=Count(amount=Amount(bare=False), is_whole_kind=False)) as fact]:
            return not (meaning.setting or fact.who or fact.verb or fact.is_in_hand)
    return False


def _is_about_five_cards(meaning: Meaning) -> bool:
    """With no game named and nothing held, "a full house" is one in five cards."""
    if meaning.known or meaning.wanted == "equity":
        return False
    whats = [fact.what for fact in meaning.asked]
    return "poker" in meaning.setting or any(map(_takes_more_than_two, whats))


def _takes_more_than_two(what: object) -> bool:
    match what:
        case Made(category=category):
            return category != "pair"
        case Word(name=name):
            return name in DATA["five_cards"]
        case Count(of=Kind(), amount=amount):
            return amount is not None and amount.least > 2
    return False
