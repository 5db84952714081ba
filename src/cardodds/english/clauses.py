"""Sort the parts of a text into its setting, what is known and what is asked.

A clause has at most one who, one what and one when. A part that fits nowhere is refused.
"""

from dataclasses import replace
from itertools import pairwise

from cardodds.english.count_rules import STREETS
from cardodds.english.meaning import (
    ME,
    Cards,
    Count,
    Fact,
    Made,
    Meaning,
    Outcome,
    Token,
    Unclear,
    When,
    Who,
    Word,
)

_JOINERS = ("AND", "OR", "THEN", "COMMA", "STOP", "GIVEN", "WITH", "AFTER", "VS", "ASK", "EQUITY")
_GLUE = ("OF", "IN", "TO", "A", "EITHER", "CARD")
_CLAUSE_STARTS = ("WHO", "VERB", "STREET", "ZONE", "NOT")
_NO_EVENT = "What do you want the chance of?"


def read_clauses(tokens: list[Token], is_named_deck: bool) -> Meaning:
    meaning = Meaning()
    parts = [token for token in tokens if not _is_taken(token, meaning)]
    facts = _Reader(meaning, is_named_deck).read(parts)
    meaning.known += [fact for fact in facts if not fact.is_asked]
    meaning.asked = [fact for fact in facts if fact.is_asked]
    _settle_what_is_asked(meaning)
    if meaning.setting.pop("past", False):
        meaning.known = [fact for fact in meaning.known if not _is_an_example(fact, meaning)]
    for group in (*groups(meaning.known), *groups(meaning.asked)):
        _share_when(group)
    return meaning


def groups(facts: list[Fact]) -> list[list[Fact]]:
    """The facts, with those that share a subject together."""
    result: list[list[Fact]] = []
    for fact in facts:
        if fact.continues and result:
            result[-1].append(fact)
        else:
            result.append([fact])
    return result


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

    def read(self, tokens: list[Token]) -> list[Fact]:
        clause: list[Token] = []
        for token in [*tokens, Token("STOP")]:
            kind = "COMMA" if token.kind in ("OPEN", "CLOSE") else token.kind
            if kind not in _JOINERS:
                clause.append(token)
                continue
            self._clause(clause)
            clause = []
            self._join(replace(token, kind=kind))
        return self.facts

    def _join(self, joiner: Token) -> None:
        waiting = [each for each in self.joiners if each.kind in ("OR", "THEN")]
        if waiting and joiner.kind != "ASK":
            raise Unclear("Nothing that can be counted follows this.", waiting[0])
        if joiner.kind in ("ASK", "EQUITY"):
            if any(fact.is_asked for fact in self.facts):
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
        cut = _second_clause(tokens)
        if cut is None:
            self._add(_fact(tokens))
            return
        first, rest = _fact(tokens[:cut]), tokens[cut:]
        assert first is not None
        is_subject = not (first.who or first.verb or first.denied)
        if rest[0].kind == "THING" and not isinstance(rest[0].value, Outcome):
            # Words side by side all hold: a paired rainbow flop.
            first.who = first.who or _zone_after(rest)
            self._add(first)
            self.joiners = [Token("AND")]
            self._clause(rest[:-1] if _zone_after(rest) else rest)
            return
        is_holding = isinstance(first.what, Cards | Word)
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
        if fact.what is not None:
            return True
        finds = ("hit", "make", "see", "draw", "start", "get") if self.is_named_deck else ()
        is_hit = fact.verb in ("hit", "make", *finds) or (fact.when and fact.when.street != "dealt")
        is_named = self.is_named_deck and fact.article == "it"
        if fact.is_asked and (is_hit or is_named) and self.is_ask_open:
            fact.what = Outcome("hit")
            return True
        if fact.who == Who("opponent") and fact.is_asked and not fact.verb:
            fact.what = Outcome("win")
            return True
        is_unused = fact.who not in (None, ME, Who("we")) and fact.joiner != "VS"
        if fact.denied or is_unused or fact.verb in ("discard", "keep", "hit", "make"):
            raise Unclear("This does not say what the cards are.", fact)
        if fact.when and self.facts and self.facts[-1].is_asked and not self.facts[-1].when:
            self.facts[-1].when = fact.when
        elif fact.when:
            settle(self.meaning, "now", fact.when.street, fact)
        return False


def _second_clause(tokens: list[Token]) -> int | None:
    """Where a second what's clause starts."""
    things = [at for at, token in enumerate(tokens) if token.kind == "THING"]
    if len(things) < 2:
        return None
    between = range(things[0] + 1, things[1])
    start = next((at for at in between if tokens[at].kind in _CLAUSE_STARTS), things[1])
    one, other = (tokens[at].value for at in things[:2])
    if start == things[1] and not isinstance(other, Outcome):
        are_counts = isinstance(one, Count) and isinstance(other, Count) and one.of and other.of
        is_described = isinstance(one, Word | Cards) and isinstance(other, Word)
        is_parted = any(tokens[at].kind not in ("A", "HAND") for at in between)
        if is_parted or not (are_counts or is_described):
            raise Unclear("This needs an and, an or or an if before it.", tokens[start])
    return start


def _zone_after(tokens: list[Token]) -> Who | None:
    return Who(tokens[-1].value, is_zone=True) if tokens[-1].kind == "ZONE" else None


def _fact(tokens: list[Token]) -> Fact | None:
    if not tokens:
        return None
    fact = Fact(tokens[0].start, tokens[-1].end)
    edge = Token("")
    for at, (token, after) in enumerate(pairwise([*tokens, edge])):
        before = tokens[at - 1] if at else edge
        match token.kind:
            case "THING":
                fact.what, fact.article = token.value, token.article
            case "WHO":
                _set_who(fact, token.value, token)
            case "WHEN":
                _set_when(fact, token.value, token)
            case "STREET":
                _set_when(fact, When("on", token.value), token)
                fact.verb = "hit"
            case "ZONE":
                _place_zone(fact, token, before, after)
            case "HOLE":
                if before.kind != "IN" or fact.when is None:
                    _set_when(fact, When("by", "dealt"), token)
            case "VERB":
                if token.article == "my":
                    raise Unclear("Which draw is it, or how many outs?", token)
                if not fact.verb or token.value != "be":
                    fact.verb = token.value
            case "HAND":
                fact.is_in_hand = True
            case "IT":
                fact.article = fact.article or "it"
            case "HAPPEN":
                fact.verb = fact.verb or "come"
            case "NOT" if not fact.denied:
                fact.denied = True
            case kind if kind not in _GLUE:
                raise Unclear("This does not fit with the words around it.", token)
    return fact


def _set_who(fact: Fact, who: Who, token: Token) -> None:
    # "The flop gives me" names both, and "I have eight between us" means we.
    if fact.who and fact.who.name in STREETS and who == ME:
        _set_when(fact, When("on", fact.who.name), token)
    elif fact.who == ME and who.name in STREETS:
        _set_when(fact, When("on", who.name), token)
        return
    elif fact.who not in (None, who) and not (fact.who == ME and (who.is_zone or who.place)):
        raise Unclear("This clause is already about someone else.", token)
    fact.who = who


def _set_when(fact: Fact, when: When, token: Token) -> None:
    if fact.when and fact.when.street != when.street:
        raise Unclear("This clause already says when.", token)
    fact.when = when


def _place_zone(fact: Fact, token: Token, before: Token, after: Token) -> None:
    """`flop` is a verb in "I flop a set", and a pile in "the flop is paired"."""
    is_cards = after.kind == "THING" and isinstance(after.value, Cards) and not fact.who
    is_noun = token.article or before.kind in ("A", "THING") or after.kind == "VERB" or is_cards
    if token.article and fact.what and before.kind in ("THING", "VERB") and after.kind != "VERB":
        raise Unclear("Is that on this, or by it?", token)
    if token.value in STREETS and not is_noun and after.kind in ("A", "THING"):
        _set_when(fact, When("on", token.value), token)
        fact.verb = "hit"
    elif fact.who and token.value in STREETS and token.article:
        raise Unclear("Is that on this, or by it?", token)
    else:
        _set_who(fact, Who(token.value, is_zone=True), token)
    if after.kind == "VERB" and after.value == "get" and fact.who:  # The flop gives me.
        fact.who, fact.when = None, When("on", token.value)


def _relate(fact: Fact, before: Fact, is_in_same_sentence: bool) -> None:
    """Decide whether a fact goes on with the one before, and whether it is asked or known."""
    if fact.joiner == "VS" or not is_in_same_sentence:
        if fact.joiner in ("OR", "THEN") and not fact.is_asked:
            raise Unclear("Nothing that can be counted comes before this.", fact)
        return
    is_bare = fact.who is None and not fact.verb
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
        fact.who = before.who if fact.continues or not _is_zone(before) else None
        fact.verb = fact.verb or before.verb


def _is_zone(fact: Fact) -> bool:
    return bool(fact.who and fact.who.is_zone)


def _is_described_by(before: Fact, fact: Fact) -> bool:
    """A balanced hand with 15 points, or the ace of hearts with another heart."""
    if not isinstance(fact.what, Count) or isinstance(before.what, Made | Outcome) or before.when:
        return False
    is_hand_type = isinstance(before.what, Word) and not before.what.with_board
    return fact.what.is_further or (is_hand_type and not _is_zone(before))


def _is_about_the_ask(fact: Fact) -> bool:
    """In "a flush with suited cards by the river", it is the flush that comes by the river."""
    assert fact.when is not None
    is_holding = isinstance(fact.what, Cards) or (
        isinstance(fact.what, Word) and not fact.what.with_board
    )
    is_own = fact.who in (None, ME) and fact.when.street != "dealt"
    return is_own and (fact.when.how == "by" or is_holding)


def _settle_what_is_asked(meaning: Meaning) -> None:
    """A match-up asks for equity. A text that asks nothing asks for its last clause."""
    is_match = meaning.setting.get("against") or any(f.joiner == "VS" for f in meaning.known)
    sides = [fact for fact in meaning.asked if isinstance(fact.what, Cards | Word)]
    are_sides = sides == meaning.asked and not any(fact.verb or fact.who for fact in sides)
    if (is_match or meaning.wanted == "equity") and are_sides:
        meaning.known = sorted(meaning.facts, key=lambda fact: fact.start)
        meaning.asked, meaning.wanted = [], "equity"
        for fact in sides:
            fact.is_asked = False
    has_rival = any(fact.who == Who("opponent") for fact in meaning.known)
    if meaning.asked or meaning.wanted == "equity":
        return
    has_draw = any(isinstance(fact.what, Word) for fact in meaning.known)
    if has_rival and all(isinstance(fact.what, Cards) for fact in meaning.known):
        meaning.wanted = "equity"
    elif "outs" in meaning.setting or (has_draw and "to_come" in meaning.setting):
        meaning.asked = [Fact(0, 0, is_asked=True, what=Outcome("hit"))]
    else:
        meaning.asked = _last_open_clause(meaning)
        meaning.known = [fact for fact in meaning.known if not fact.is_asked]


def _last_open_clause(meaning: Meaning) -> list[Fact]:
    def is_open(group: list[Fact]) -> bool:
        head = group[0]
        is_stated = head.verb in ("have", "be", "keep", "discard") and head.who is not None
        return not is_stated and head.joiner not in ("GIVEN", "WITH", "AFTER")

    clauses = groups(meaning.known)
    is_lone = len(clauses) == 1 and clauses[0][0].who not in (None, ME, Who("we"), Who("opponent"))
    candidates = clauses if is_lone else list(filter(is_open, clauses))
    if not candidates or (
        is_lone and isinstance(clauses[0][0].what, Cards) and _is_zone(clauses[0][0])
    ):
        raise Unclear(_NO_EVENT)
    *others, last = candidates
    if last[0].joiner in ("AND", "OR", "THEN") or any(group[0].when for group in others):
        raise Unclear(_NO_EVENT)
    for fact in last:
        fact.is_asked = True
    return last


def _is_an_example(fact: Fact, meaning: Meaning) -> bool:
    """ "The flop came 666 last night" is another deal, if the question is about the same cards."""
    whats = [each.what for each in meaning.asked]
    is_same_pile = all((each.who or ME) == (fact.who or ME) for each in meaning.asked)
    is_zone = bool(fact.who and fact.who.is_zone)
    return isinstance(fact.what, Cards) and is_same_pile and (is_zone or whats == [fact.what])


def _share_when(group: list[Fact]) -> None:
    """One when serves a whole list: a straight or a flush by the river."""
    whens = {fact.when for fact in group if fact.when}
    if len(whens) == 1 and (group[0].when or group[-1].when):
        for fact in group:
            fact.when = next(iter(whens))
    elif whens and not all(fact.when for fact in group):
        raise Unclear("Say when for each of these.", group[0])
