"""The streets of a board, and what they do to a hand."""

from cardodds.english.kinds import size_of
from cardodds.english.lexicon import DATA, OVERCARD, shared
from cardodds.english.meaning import STREETS, Token, When, Who
from cardodds.english.rules.parts import first, has_board, last, setting
from cardodds.english.rules.rewriting import Found, Rules

RULES = Rules()
_PAIRING = {"some": "hits({hand}, {board})", "none": "not hits({hand}, {board})"}
_TO_PAIR = "(PAIRS | MADE:pair)"


@RULES.on("NUM ZONE(?= CARD)", not_after="ALL BOUND ONLY")
@RULES.on("NUM CARD (ON | OF | IN) ZONE", not_after="ALL BOUND ONLY")
def _all_of_a_street(found: Found) -> Token | None:
    """The three flop cards."""
    is_whole = first(found).article and size_of(found["ZONE"], found.game) == found["NUM"]
    return Token("ZONE", found["ZONE"]) if is_whole else None


RULES.add("(ON | IN)? ZONE ITSELF", lambda found: Token("WHO", Who(found["ZONE"], is_zone=True)))
RULES.add("ZONE:river ZONE:board", last)
RULES.add("PAIRS (A | (NUM:1 | A) OF) ZONE CARD", lambda found: [first(found), found.tokens[-2]])
RULES.add("RANK WHO:we(?= ON ZONE)", lambda f: first(f) if has_board(f) else None)  # Together.
RULES.add("ASK VERB:be(?= (CARDS | RANKS | POCKET RANKS) A (TEST | MADE))", first)
RULES.add("WITH BOTH(?= A? RANK AND)", first)
RULES.add("ASK VERB:be(?= ZONE CARD? TO)", first)  # How likely is the turn to.
RULES.add("ZONE CARD? TO(?= VERB | PAIRS | MADE:pair | PAIRMINE)", first, not_after="IN")
RULES.add("ALL VERB:come IN?(?= ANYSUIT | ANYRANK | SUIT | COLOUR)", first)
RULES.add("ZONE CARD? ALL(?= ANYSUIT | ANYRANK)", lambda found: [last(found), first(found)])


@RULES.on("(ZONE CARD? (NOT TO?)?)? PAIRMINE")
def _pairing_my_cards(found: Found) -> list[Token]:
    """The flop pairs neither of them; I pair one of my cards."""
    make = [*(token for token in found.tokens if token.kind == "NOT"), Token("VERB", "make")]
    if not has_board(found):
        if found["PAIRMINE"] == "none":
            raise found.unclear("Ask for the chance of making a pair.")
        return [*make, Token("MADE", "pair")]
    whens = [
        When("on", zone) if zone in STREETS else When("by", "river") for zone in found.all("ZONE")
    ]
    test = Token("TEST", shared(_PAIRING[found["PAIRMINE"]]))
    return [*make, test, *(Token("WHEN", when) for when in whens)]


@RULES.on(f"{_TO_PAIR} (RANK | NUM)(?! CARD | RANK | NUM | HIGH)", not_after="A NO")
def _pairing_one_card(found: Found) -> list[Token] | None:
    """To pair the ace is to hit another."""
    is_verb = last(found).article and has_board(found)
    return [Token("VERB", "hit"), Token("A"), last(found)] if is_verb else None


RULES.add(
    f"(ZONE:turn | ZONE:river) {_TO_PAIR} IT", lambda f: [*f.tokens[:2], Token("ZONE", "board")]
)


@RULES.on("(OUTCOME:miss | MISSING) A? TEST")
def _not_making(found: Found) -> list[Token] | None:
    """To miss a set. To miss a draw is not to complete it, which is another matter."""
    if found["TEST"].name in DATA["draws"] or not has_board(found):
        return None
    return [Token("NOT"), Token("VERB", "hit"), last(found)]


@RULES.on("TEST TO(?= POCKET | RANKS | CARDS)")
def _overcard_to(found: Found) -> list[Token] | None:
    is_overcard = found["TEST"] == OVERCARD
    return [first(found), Token("WITH")] if is_overcard else None


@RULES.on("ONLY? (NUM:1 | NUM:2) (CARD REMAINING | MORE CARD? TOCOME)")
def _cards_left(found: Found) -> Token | None:
    return setting(to_come=found["NUM"]) if has_board(found) else None
