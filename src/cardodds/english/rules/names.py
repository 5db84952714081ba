"""The name of the game, when it was played, and that it has no wild cards."""

from dataclasses import replace

from cardodds.english.meaning import Token
from cardodds.english.rules.parts import ANY, last, setting
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules()

RULES.add("(IN | OF) A? (GAME | FORMAT)(?! HAND | DECK | DEALS | ADEAL | PLAYERS | ZONE)", last)
RULES.add(
    "(NUM | A | NO | ORMORE) FORMAT:pokemon(?! DECK | HAND | NUM | NAME | OPENING)",
    lambda found: [*found.tokens, Token("NAME", "pokemon")],
)
RULES.add("NUM FORMAT:magic CARD", lambda found: [found.tokens[0], Token("NAME", "magic")])
RULES.add("GAME", lambda found: setting(game=found["GAME"]))
RULES.add("FORMAT", lambda found: setting(format=found["FORMAT"]))
RULES.add("PAST", lambda _: setting(past=True))


@RULES.on(f"^{ANY}* NOWILDS {ANY}*")
def _no_wild_cards(found: Found) -> list[Token]:
    """Of a plain deck, "no jokers" says nothing. Where there are some, it is a count."""
    are_some = found.has("JOKER", "WILD") or bool(found.game.poker.wild)
    result = []
    for token in found.tokens:
        if token.kind != "NOWILDS":
            result.append(token)
        elif are_some:
            result += [replace(token, kind=kind, value=None) for kind in ("NO", token.value)]
    return result
