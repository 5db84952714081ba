"""Who "he" and "they" are, and what "that" is, in a game with no board."""

from dataclasses import replace

from cardodds.english.meaning import Token, Unclear
from cardodds.english.rules.parts import ANY, who
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules("no_board")

_NOT_ONE_OTHER = ("me", "we", "everyone", "nobody", "both of us")


def _person_in(token: Token, found: Found) -> tuple[str, object] | None:
    if token.kind == "ZONE" and "dealer" in found.game.unions:
        return "ZONE", "dealer"
    if token.kind in ("APLAYER", "PLAYERS"):
        return "WHO", "me"
    is_one_other = token.kind == "WHO" and token.value not in _NOT_ONE_OTHER
    return ("WHO", token.value) if is_one_other else None


@RULES.on(f"^{ANY}* HE")
def _he(found: Found) -> list[Token]:
    """The one other person who has been named."""
    result: list[Token] = []
    for token in found.tokens:
        if token.kind == "HE":
            people = {_person_in(each, found) for each in result} - {None}
            person = people.pop() if len(people) == 1 else None
            if person is None or person[1] in ("anyone", "any opponent"):
                raise Unclear("Who is that?", token)
            result.append(replace(token, kind=person[0], value=person[1]))
        else:
            result.append(token)
    return result


@RULES.on(f"^{ANY}* THEY(?= BOTH? (VERB:have | VERB:get | VERB:dealt | VERB:be VERB:dealt))")
def _they(found: Found) -> list[Token] | None:
    """They are the opponents, unless a side or the cards of a hand have just been named."""
    *before, they = found.tokens
    if found.has("OPPONENTS"):
        return None
    if found.has("ASIDEOFTWO"):
        return [*before, replace(they, kind="WHO", value="we")]
    if found.has("APLAYER"):
        return [*before, replace(they, kind="WHO", value="me")]
    are_cards = found.has("CARD") and found.game.seats.cards[0] in found.all("NUM")
    if are_cards and set(found.all("WHO", "ZONE")) <= {"me"}:
        return [*before, replace(they, kind="IT")]
    if set(found.all("WHO")) - {"me", "we"}:
        raise Unclear("Who is that?", they)
    return None


RULES.add("EITHERSIDE", lambda _: who("either side"))
RULES.add("APLAYER", lambda _: who("me"))
RULES.add("ASIDEOFTWO", lambda _: who("we"))
RULES.add(
    "BOTH? (WHO:me AND WHO:partner | WHO:partner AND WHO:me)", lambda f: [*f.tokens[:-3], who("we")]
)


@RULES.on(
    f"^WHO (?:(?! STOP | ASK | GIVEN | WHO | ZONE | OPPONENTS | THEY | MISSING | OUT){ANY})+"
    "(WHO:we COMMA?)? STOP? ASK (IT? HAPPEN | WHO:me VERB IT?)(?= STOP? $)"
)
def _that_happens(found: Found) -> list[Token]:
    """We have 26 points. How often does that happen?"""
    at = [token.kind for token in found.tokens].index("ASK")
    return [found.tokens[at], *found.tokens[:at]]
