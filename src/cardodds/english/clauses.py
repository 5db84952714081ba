"""Sort the parts of a text into its setting, what is known and what is asked.

A clause has at most one who, one what and one when. A part that fits nowhere is refused.
"""

from dataclasses import replace
from itertools import pairwise

from cardodds.english.asking import is_an_example, settle_what_is_asked, sort_stock_from_draws
from cardodds.english.facts import fact_of, second_clause, zone_after
from cardodds.english.meaning import (
    AN,
    ME,
    NONE,
    STREETS,
    Amount,
    Cards,
    Count,
    Fact,
    Kind,
    Lengths,
    Made,
    Meaning,
    Outcome,
    Token,
    Unclear,
    When,
    Who,
    Word,
    groups,
)

_ONE = Count(None, Amount(1, 1, bare=True))
_HOLDING_VERBS = ("", "have", "dealt", "get")
_JOINERS = ("AND", "OR", "THEN", "COMMA", "STOP", "GIVEN", "WITH", "AFTER", "VS", "ASK", "EQUITY")


def read_clauses(tokens: list[Token], is_named_deck: bool) -> Meaning:
    meaning = Meaning()
    parts = [token for token in tokens if not _is_taken(token, meaning)]
    facts = _Reader(meaning, is_named_deck).read(parts)
    meaning.known += [fact for fact in facts if not fact.is_asked]
    meaning.asked = [fact for fact in facts if fact.is_asked]
    if is_named_deck:
        sort_stock_from_draws(meaning)
    settle_what_is_asked(meaning)
    for fact in meaning.known:
        if fact.when == When("by", "river") and _is_a_holding(fact):
            settle(meaning, "by", fact.when, fact)  # I play suited cards to the river.
            fact.when = None
    if not any(fact.when for fact in meaning.asked) and (when := meaning.setting.pop("by", None)):
        meaning.asked = [replace(fact, when=when) for fact in meaning.asked]
    meaning.known = [fact for fact in meaning.known if not is_an_example(fact, meaning)]
    meaning.setting.pop("past", None)
    if any(token.kind == "ASK" for token in parts) and not meaning.asks_how_many():
        meaning.setting.pop("mean", None)  # How often can I expect aces?
    for group in (*groups(meaning.known), *groups(meaning.asked)):
        _share_when(group)
    return meaning


def _is_taken(token: Token, meaning: Meaning) -> bool:
    """Settings hold wherever they stand."""
    if token.kind == "SET":
        for key, value in token.value.items():
            if value is not None:
                settle(meaning, key, value, token)
    elif token.kind == "STOCK":
        kind, copies = token.value
        if meaning.stock.setdefault(kind, copies) != copies:
            raise Unclear(f"The deck has two different numbers of {kind.many}.", token)
    elif token.kind == "ASIDE":
        zone, what = token.value
        meaning.known.append(Fact(token.start, token.end, who=Who(zone, is_zone=True), what=what))
    return token.kind in ("SET", "STOCK", "ASIDE")


def settle(meaning: Meaning, key: str, value: object, at: Token | Fact) -> None:
    earlier = meaning.setting.setdefault(key, value)
    meaning.places[key] = at
    if earlier != value:
        raise Unclear(f"This disagrees with the {getattr(earlier, 'spoken', earlier)} before.", at)


class _Reader:
    """Goes through the clauses, keeping track of whether they are asked or known."""

    def __init__(self, meaning: Meaning, is_named_deck: bool) -> None:
        self.meaning = meaning
        self.is_named_deck = is_named_deck
        self.facts: list[Fact] = []
        self.is_asking = False
        self.is_ask_open = False  # The sentence has asked, and not yet said for what.
        self.joiners: list[Token] = []
        self.is_in_brackets = False

    def read(self, tokens: list[Token]) -> list[Fact]:
        clause: list[Token] = []
        for token, after in pairwise([*tokens, Token("STOP"), Token("STOP")]):
            kind = "COMMA" if token.kind in ("OPEN", "CLOSE") else token.kind
            if token.kind in ("OPEN", "CLOSE", "STOP"):
                self.is_in_brackets = token.kind == "OPEN"
            if kind == "OR" and self.is_in_brackets:
                raise Unclear("Is this what the phrase before means, or more besides?", token)
            if kind not in _JOINERS:
                clause.append(token)
                continue
            self._clause(clause)
            clause = []
            is_echo = (kind, after.kind) == ("ASK", "STOP") and self._has_asked()  # Odds?
            if not is_echo:
                self._join(replace(token, kind=kind))
        return self.facts

    def _has_asked(self) -> bool:
        return any(fact.is_asked for fact in self.facts)

    def _join(self, joiner: Token) -> None:
        waiting = [each for each in self.joiners if each.kind in ("OR", "THEN")]
        if waiting and joiner.kind != "ASK":
            raise Unclear("Nothing that can be counted follows this.", waiting[0])
        if joiner.kind == "AND" and self.is_ask_open and self.is_asking and self.facts:
            raise Unclear("Say what you want the chance of, and then the rest.", joiner)
        if joiner.kind in ("ASK", "EQUITY"):
            if self._has_asked():
                raise Unclear("Ask one question at a time.", joiner)
            self.is_asking = self.is_ask_open = True
            self.joiners = []
        elif joiner.kind == "STOP":
            self.is_asking = self.is_ask_open = False
            self.joiners = []
        elif joiner.kind in ("GIVEN", "WITH", "AFTER", "VS"):
            self.is_asking = False
        elif joiner.kind == "COMMA" and self.is_ask_open:
            self.is_asking = True
        if joiner.kind == "EQUITY":
            self.meaning.wanted = "equity"
        self.joiners.append(joiner)

    def _clause(self, tokens: list[Token]) -> None:
        cut = second_clause(tokens)
        if cut is None:
            self._add(fact_of(tokens))
            return
        first, rest = fact_of(tokens[:cut]), tokens[cut:]
        assert first is not None
        is_subject = not (first.who or first.verb or first.denied)
        is_split = isinstance(first.what, Count) and isinstance(rest[0].value, Lengths)
        if rest[0].kind == "THING" and not isinstance(rest[0].value, Outcome | Lengths):
            # Words side by side all hold: a paired rainbow flop.
            first.who = first.who or zone_after(rest)
            self._add(first)
            self.joiners = [Token("AND")]
            self._clause(rest[:-1] if zone_after(rest) else rest)
            return
        is_holding = isinstance(first.what, Cards | Word)
        if is_split:
            is_subject = is_holding = not first.denied
        was_asking = self.is_asking or self.is_ask_open
        if self.is_asking and not (is_subject and is_holding and self.is_ask_open):
            raise Unclear("This needs an and, an or or an if before it.", rest[0])
        self.is_asking = False
        self._add(first)
        if is_subject and not any(token.kind == "WHO" for token in rest):
            self.meaning.setting["subject"] = first
        self.is_asking = was_asking and self.is_ask_open
        self.joiners = [Token("STOP")]
        self._clause(rest)

    def _add(self, fact: Fact | None) -> None:
        if fact is None:
            return
        fact.is_asked = self.is_asking
        kinds = {joiner.kind for joiner in self.joiners}
        order = ("VS", "OR", "THEN", "GIVEN", "AFTER", "WITH", "ASK", "STOP", "AND", "COMMA")
        fact.joiner = next((kind for kind in order if kind in kinds), "STOP")
        if not self._has_content(fact):
            return
        before = self.facts[-1] if self.facts else None
        if before:
            _relate(fact, before, is_in_same_sentence=not kinds & {"STOP", "ASK"})
        elif fact.joiner in ("OR", "THEN") and "ASK" not in kinds:
            raise Unclear("Nothing that can be counted comes before this.", fact)
        elif fact.joiner == "AND":
            fact.joiner = "STOP"  # Only the setting came before.
        self.is_asking = fact.is_asked
        self.is_ask_open = self.is_ask_open and not fact.is_asked
        self.facts.append(fact)
        self.joiners = []

    def _has_content(self, fact: Fact) -> bool:
        """Supply the what of a clause that has none, or else use up the clause."""
        count = fact.what
        if isinstance(count, Count) and count.of is None and fact.verb == "draw":
            is_size = count.amount and count.amount.bare and count.amount.most
            if is_size and count.amount and not fact.is_asked:
                settle(self.meaning, "drawn", count.amount.least, fact)
                return False
        is_another_player = not fact.is_mine and not fact.is_of_zone
        if count == _ONE and is_another_player and self._is_after_one_holding():
            fact.what = self.facts[0].what  # I have a pair, and he has one too.
        is_it = fact.what is None and fact.has_it and fact.verb in _HOLDING_VERBS[1:]
        if is_it and is_another_player and self._is_after_one_hand():
            fact.what = self.facts[0].what  # I have AK, and he has it too.
        if self.facts and _leaves_out_its_what(fact, self.facts[-1]):
            before = self.facts[-1]
            fact.what, fact.when = before.what, before.when
            fact.verb = "" if fact.is_of_zone else before.verb
        if fact.what is not None:
            return True
        finds = ("hit", "make", "see", "draw", "start", "get") if self.is_named_deck else ()
        is_hit = fact.verb in ("hit", "make", *finds) or (fact.when and fact.when.street != "dealt")
        is_named = self.is_named_deck and fact.article == "it"
        if fact.verb == "hit" and "outs" in self.meaning.setting and fact.who == Who("opponent"):
            fact.who, fact.what = None, Outcome("hit")  # Outs are the same for either player.
            self.meaning.setting.pop("against", None)
            return True
        if fact.is_asked and (is_hit or is_named) and self.is_ask_open:
            fact.what = Outcome("hit")
            return True
        if fact.who == Who("opponent") and fact.is_asked and not fact.verb:
            fact.what = Outcome("win")
            return True
        is_elsewhere = fact.article == "it" and fact.when and fact.when.street in STREETS
        is_held = fact.has_it and fact.verb in ("have", "dealt", "get") and fact.who is not None
        if (is_held or (is_elsewhere and fact.verb in ("", "be"))) and not fact.is_asked:
            raise Unclear("Which cards are these?", fact)
        is_unused = fact.who not in (None, ME, Who("we")) and fact.joiner != "VS"
        if fact.denied or is_unused or fact.verb in ("discard", "keep", "hit", "make"):
            raise Unclear("This does not say what the cards are.", fact)
        if fact.when and self.facts and self.facts[-1].is_asked and not self.facts[-1].when:
            self.facts[-1].when = fact.when
        elif fact.when == When("by", "river"):
            settle(self.meaning, "by", fact.when, fact)
        elif fact.when:
            settle(self.meaning, "now", fact.when.street, fact)
        return False

    def _is_after_one_holding(self) -> bool:
        whats = [fact.what for fact in self.facts]
        return len(whats) == 1 and isinstance(whats[0], Word | Made)

    def _is_after_one_hand(self) -> bool:
        return [isinstance(fact.what, Cards) and fact.is_mine for fact in self.facts] == [True]


def _relate(fact: Fact, before: Fact, is_in_same_sentence: bool) -> None:
    """Decide whether a fact goes on with the one before, and whether it is asked or known."""
    if fact.joiner == "VS" or not is_in_same_sentence:
        if fact.joiner in ("OR", "THEN") and not fact.is_asked:
            raise Unclear("Nothing that can be counted comes before this.", fact)
        return
    if fact.joiner in ("AND", "OR") and _shares_its_end(before, fact):
        before.who, before.verb, fact.continues = fact.who, fact.verb, True
        return
    is_passive = fact.verb == "dealt" and not before.verb and not before.who
    is_bare = fact.who is None and (not fact.verb or is_passive)
    is_anothers = before.who == Who("opponent") and before.verb in ("hit", "make")
    if fact.joiner == "WITH" and is_bare and is_anothers and not fact.is_in_hand:
        raise Unclear("Whose cards are these?", fact)
    if fact.joiner == "WITH" and is_bare and _is_described_by(before, fact):
        fact.joiner, fact.is_asked = "AND", before.is_asked
    if fact.joiner == "COMMA" and fact.is_asked and before.is_asked and not is_bare:
        if fact.verb not in ("have", "be"):
            raise Unclear("This needs an and, an or or an if before it.", fact)
        fact.is_asked = False  # Odds of a set, I have 77.
    if fact.is_asked != before.is_asked:
        if before.is_asked and fact.when and not before.when and _is_about_the_ask(fact):
            before.when, fact.when = fact.when, None
        return
    is_listed = fact.joiner in ("AND", "OR", "THEN") or (fact.joiner == "COMMA" and is_bare)
    is_new_street = fact.joiner == "COMMA" and fact.when != before.when and not fact.is_asked
    if is_listed and fact.who is None and not is_new_street:
        fact.continues = is_bare or bool(before.who and before.who.amount)
        fact.who = before.who if fact.continues or not before.is_of_zone else None
        fact.verb = fact.verb or before.verb


def _leaves_out_its_what(fact: Fact, before: Fact) -> bool:
    """The turn is a heart and the river is not. I have a pair and he does not."""
    is_cut_short = fact.what is None and not fact.when and (fact.denied or fact.verb == "be")
    if not is_cut_short or fact.who in (None, before.who or ME) or before.continues:
        return False
    is_one_thing = isinstance(before.what, Word | Made) or getattr(before.what, "amount", 0) == AN
    return is_one_thing and fact.is_of_zone == before.is_of_zone and fact.verb in ("", "be")


def _shares_its_end(before: Fact, fact: Fact) -> bool:
    """In "an ace or a king comes on the board", the ace is on the board too."""
    is_bare = not (before.who or before.verb or before.when or before.is_in_hand)
    is_coming = not fact.who and fact.verb in ("come", "hit")
    is_placed = fact.verb in ("", "come") if fact.is_of_zone else is_coming
    are_counts = isinstance(before.what, Count) and isinstance(fact.what, Count)
    return is_bare and is_placed and are_counts and before.is_asked == fact.is_asked


def _is_described_by(before: Fact, fact: Fact) -> bool:
    """A balanced hand with 15 points, or the ace of hearts with another heart."""
    if not isinstance(fact.what, Count) or isinstance(before.what, Made | Outcome):
        return False
    is_told = before.is_of_zone and before.verb and not before.is_asked
    if is_told and not (fact.when or fact.is_in_hand or fact.article == "my"):
        return True  # The flop is rainbow with two face cards.
    is_lacking = fact.what.amount == NONE and not (fact.when or fact.is_in_hand)
    if is_lacking and isinstance(before.what, Count | Cards):
        return True
    if before.when:
        return False
    is_hand_type = isinstance(before.what, Word) and not before.what.with_board
    is_dealt = isinstance(before.what, Count | Cards) and before.verb in _HOLDING_VERBS
    if is_dealt and before.is_mine and fact.what.amount == AN and not fact.when:
        return isinstance(fact.what.of, Kind) and not fact.what.of.is_named
    return fact.what.is_further or (is_hand_type and not before.is_of_zone)


def _is_a_holding(fact: Fact) -> bool:
    is_hand_type = isinstance(fact.what, Word) and not fact.what.with_board
    return fact.is_mine and (is_hand_type or isinstance(fact.what, Cards))


def _is_about_the_ask(fact: Fact) -> bool:
    """In "a flush with suited cards by the river", it is the flush that comes by the river."""
    assert fact.when is not None
    is_own = fact.is_mine and fact.when.street != "dealt"
    return is_own and (fact.when.how == "by" or _is_a_holding(fact))


def _share_when(group: list[Fact]) -> None:
    """One when serves a whole list: a straight or a flush by the river."""
    whens = {fact.when for fact in group if fact.when}
    if len(whens) == 1 and (group[0].when or group[-1].when):
        for fact in group:
            fact.when = next(iter(whens))
    elif whens and not all(fact.when for fact in group):
        raise Unclear("Say when for each of these.", group[0])
