"""Tell what a built deck holds from what is hoped for. These rules come after all others."""

from dataclasses import replace

from cardodds.english.meaning import AN, EACH, NEXT_PLACE, NONE, Count, Kind, Token, Who
from cardodds.english.rules.parts import first, last, nothing, setting
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules()
_WHOLE_TEXT = "^.+"
_BREAKS = ("STOP", "COMMA", "GIVEN", "WITH", "OPEN", "CLOSE", "AND")
_DRAWING = ("draw", "see", "dealt", "get", "start", "hit")
_TIMES = ("drawn", "draws", "opening", "turn", "prizes")
_SMALLEST_DECK = 10
_NEXT_CARD = Who("card", place=NEXT_PLACE)


def _says(token: Token, *keys: str) -> bool:
    return token.kind == "SET" and any(token.value.get(key) for key in keys)


def _is_a_plain_number(what: object) -> bool:
    """24 lands, and not a land, no lands or at least two."""
    amount = what.amount if isinstance(what, Count) else None
    return bool(amount and amount.bare and amount != AN and amount.least)


RULES.add("(ONLY(?= VERB:have .* ASK) | RELATIVE(?= VERB) | OF SPECIFIC CARD)", nothing)
RULES.add("SET REMAINING CARD?", first)
RULES.add("GO TO(?= SET)", nothing)


@RULES.on("THING (VERB:draw | VERB:see | VERB:dealt)(?= STOP | COMMA)")
def _so_many_drawn(found: Found) -> Token | None:
    """7 drawn."""
    count = found["THING"]
    is_size = _is_a_plain_number(count) and count.of is None
    return setting(drawn=count.amount.least) if is_size else None


@RULES.on("THING (VERB | SET | WHO:me | HAND | IN)* SET VERB:have THING")
def _deck_that_has(found: Found) -> list[Token] | None:
    """A land in seven cards from a deck that runs 24."""
    *before, deck, _, held = found.tokens
    is_stock = _says(deck, "deck", "from_deck") and _is_a_plain_number(held.value)
    return [*before, deck, Token("WITH"), held] if is_stock else None


@RULES.on("THING SET+ THING(?= STOP | COMMA | $)")
def _deck_playing(found: Found) -> list[Token] | None:
    """Lands in 8 cards from a 60 card deck playing 25."""
    *before, deck, held = found.tokens
    is_stock = _says(deck, "deck") and _is_a_plain_number(held.value) and held.value.of is None
    return [*before, deck, Token("WITH"), held] if is_stock else None


@RULES.on("THING SET")
def _run_of_them(found: Found) -> list[Token] | None:
    """Four lands in a row are the next four cards."""
    count, run = found["THING"], last(found)
    if not _says(run, "in_a_row") or not _is_a_plain_number(count):
        return None
    return [first(found), replace(run, value={"draws": count.amount.least, "only_draws": True})]


@RULES.on("ASK (OF | VERB | WHO:me)* THING SET* COMMA THING SET*(?= COMMA | STOP | $)")
def _then_the_stock(found: Found) -> list[Token] | None:
    """The chance of my second land, 15 lands in 40 cards."""
    hoped, held = found.all("THING")
    if not isinstance(hoped, Count) or not hoped.amount or not _is_a_plain_number(held):
        return None
    if held.of not in (None, hoped.of) or held.amount.least <= hoped.amount.least:
        return None
    comma = next(token for token in found.tokens if token.kind == "COMMA")
    return [replace(token, kind="WITH") if token is comma else token for token in found.tokens]


@RULES.on("THING SET* ASK THING", not_after="THING VERB WITH AND COMMA GIVEN")
def _named_before_the_asking(found: Found) -> list[Token] | None:
    """No-lander odds, 20 lands."""
    *hoped, ask, held = found.tokens
    is_stock = _is_a_plain_number(held.value) and not _is_a_plain_number(hoped[0].value)
    return [ask, *hoped, Token("WITH"), held] if is_stock else None


@RULES.on(
    "(GIVEN | AND | STOP | COMMA)"
    "((SET+ | HAND) VERB:have THING | (WHO:me VERB:have)? THING VERB:be? SET)"
    "(STOP | COMMA) .* ASK .* THING .*"
)
def _of_the_opening_hand(found: Found) -> list[Token] | None:
    """My opening seven has two lands. Without an if or a later draw, that may be another deal."""
    lead, *tokens = found.tokens
    end = next(at for at, token in enumerate(tokens) if token.kind in ("STOP", "COMMA"))
    hand, rest = [t for t in tokens[:end] if t.kind in ("SET", "HAND")], tokens[end:]
    is_opening = any(_says(token, "opening", "first") for token in hand) or hand[0].article == "my"
    is_a_deck = any(_says(token, "deck", "from_deck", "draws") for token in hand)
    is_drawn_to = any(_says(token, "draws") or token.value == _NEXT_CARD for token in rest)
    if not is_opening or is_a_deck or not (lead.kind == "GIVEN" or is_drawn_to):
        return None
    held = next(token for token in tokens if token.kind == "THING")
    return [Token("STOP"), *hand, setting(hand_is_given=True), Token("VERB", "keep"), held, *rest]


@RULES.on("THING AND THING THING")
def _both_of_these(found: Found) -> list[Token] | None:
    """Opt and Shock both."""
    both = last(found).value
    is_both = isinstance(both, Count) and both.of == EACH and both.is_whole_kind
    return [*found.tokens[:-1]] if is_both and both.amount.least == 2 else None


@RULES.on(_WHOLE_TEXT)
def _small_deck(found: Found) -> list[Token] | None:
    """Of two numbers of cards, the greater is the deck, if it comes before the question."""
    tokens = list(found.tokens)
    sizes = [token for token in tokens if _says(token, "drawn", "draws")]
    if len(sizes) < 2 or any(_says(token, "deck") for token in tokens):
        return None
    deck = max(sizes, key=lambda token: token.value.get("drawn") or 0)
    at, size = tokens.index(deck), deck.value.get("drawn") or 0
    near = tokens[max(at - 1, 0) : at + 2]
    is_drawn = any(t.value in _DRAWING or _says(t, "opening", "first", "prizes") for t in near)
    if is_drawn or size < _SMALLEST_DECK or any(token.kind == "ASK" for token in tokens[:at]):
        return None
    tokens[at] = replace(deck, value={"small_deck": size})
    return tokens


@RULES.on(_WHOLE_TEXT)
def _nothing_said_to_be_asked(found: Found) -> list[Token] | None:
    """8 Forests 9 Swamps, a Forest and 2+ Swamps. What is no plain number is hoped for."""
    tokens = list(found.tokens)
    things = [at for at, token in enumerate(tokens) if token.kind == "THING"]
    held = [at for at in things if _is_a_plain_number(tokens[at].value)]
    hoped = [at for at in things if at not in held]
    if found.has("ASK") or not held or not hoped or "keep" in found.all("VERB"):
        return None
    breaks = [at for at in range(held[-1], hoped[0]) if tokens[at].kind in ("STOP", "COMMA")]
    if not breaks:
        return None
    return [*tokens[: breaks[-1] + 1], Token("ASK"), *tokens[breaks[-1] + 1 :]]


@RULES.on(".+ ASK (OF | VERB:be | IT | HAPPEN | WHO:me)* (STOP+ $ | $)")
def _said_before_it_is_asked(found: Found) -> list[Token] | None:
    """Ten cards and no land. How unlikely was that?"""
    last_ask = max(at for at, token in enumerate(found.tokens) if token.kind == "ASK")
    story = list(found.tokens[:last_ask])
    things = [at for at, token in enumerate(story) if token.kind == "THING"]
    hoped = [at for at in things if _is_hoped_for(story, at)]
    if not hoped or any(token.kind == "STOP" for token in story[hoped[0] : hoped[-1]]):
        return None
    if any(token.kind == "ASK" for token in story):
        return story
    breaks = [at for at in range(hoped[0]) if story[at].kind in _BREAKS or at in things]
    start = breaks[-1] + 1 if breaks else 0
    is_held = any(token.value in ("have", "keep") for token in story[start : hoped[0]])
    stops = [at for at in range(hoped[0], len(story)) if story[at].kind == "STOP"]
    is_timed = any(_says(token, *_TIMES) for token in story[: stops[0] if stops else None])
    if not is_timed and story[hoped[0]].value.amount == NONE:
        raise found.unclear("What do you want the chance of?")
    if is_held or not is_timed:
        return None
    if breaks and story[breaks[-1]].kind in ("GIVEN", "WITH", "THING"):
        return None
    return [*story[:start], Token("ASK"), *story[start:]]


def _is_hoped_for(story: list[Token], at: int) -> bool:
    count = story[at].value
    if not isinstance(count, Count):
        return False
    is_drawn = at > 0 and story[at - 1].value in _DRAWING and isinstance(count.of, Kind)
    return is_drawn or not _is_a_plain_number(count)
