"""So many outs among the cards that have not been seen."""

from cardodds.english.lexicon import DATA
from cardodds.english.meaning import (
    ONE_OR_MORE,
    Amount,
    Count,
    Fact,
    Made,
    Meaning,
    Outcome,
    Said,
    Unclear,
    Word,
)
from cardodds.english.scenes.scene import Scene
from cardodds.prose import counted

_FLOP = 3
_ONE_OF_THEM = (Count(None, ONE_OR_MORE), Count(None, Amount(1, 1, bare=True)))
_HIT_OR_MISS = (Outcome("hit"), Outcome("miss"), *_ONE_OF_THEM)


def _draw_of(fact: Fact) -> Word | None:
    is_held = fact.is_mine and not fact.denied and fact.joiner != "OR"
    if is_held and isinstance(fact.what, Word) and "outs" in DATA["draws"].get(fact.what.name, {}):
        return fact.what
    return None


def is_about_outs(meaning: Meaning) -> bool:
    """Outs are given, or nothing is known but a draw."""
    if "outs" in meaning.setting:
        return True
    draw = meaning.setting.get("draw")
    has_draw = "outs" in DATA["draws"][draw.name] if draw else bool(meaning.known)
    return has_draw and all(map(_draw_of, meaning.known)) and meaning.wanted == "chance"


class Outs(Scene):
    is_miss = False
    when = ""

    def arrange(self) -> None:
        self.take("game")
        self.take("subject")
        if self.take("rule_of_thumb"):
            self.take("target")  # The rule's own figure.
        known, asked = self.meaning.known, self.meaning.asked
        if len(asked) != 1 or not all(map(_draw_of, known)):
            raise Unclear("With outs, ask only for the chance of hitting or of missing.")
        draws = {draw.name for draw in (self.take("draw"), *map(_draw_of, known)) if draw}
        outs = self.take("outs") or self._outs_of(draws)
        self._check_aim(asked[0], draws)
        now, cards = self._timing(asked[0])
        unseen = self.game.deck.size - self.game.seats.cards[0] - _FLOP - (now == "turn")
        if not 0 < outs < unseen:
            raise Unclear(f"There are only {unseen} cards that you have not seen.")
        self.options |= {"deck": f"out={outs}, blank={unseen - outs}", "deal": f"draws={cards}"}
        self.opening = f"in {self.game.title} with {counted(outs, 'out')} on the {now}"
        self.when = {2: "by the river", 1: "on the turn" if now == "flop" else "on the river"}[
            cards
        ]
        self.meaning.known = []

    def _outs_of(self, draws: set[str]) -> int:
        if self.game.poker.use or self.game.deck.size != 52:
            raise Unclear(f"How many outs is that? In {self.game.title} it depends on the cards.")
        by_aim = {DATA["draws"][name]["makes"]: DATA["draws"][name]["outs"] for name in draws}
        if len(by_aim) != len(draws):
            raise Unclear("How many outs is that in all?")
        # With both draws, one card of each straight rank is already an out to the flush.
        shared = by_aim.get("straight", 0) // len(self.game.deck.suits) if "flush" in by_aim else 0
        return int(sum(by_aim.values()) - shared)

    def _check_aim(self, fact: Fact, draws: set[str]) -> None:
        aims = [Made(DATA["draws"][name]["makes"]) for name in draws]
        is_aim = [fact.what] == aims or (not aims and isinstance(fact.what, Made))
        if not fact.is_mine or not (is_aim or fact.what in _HIT_OR_MISS):
            raise Unclear("With outs, ask only for the chance of hitting or of missing.", fact)
        self.is_miss = fact.denied != (fact.what == Outcome("miss"))

    def _timing(self, fact: Fact) -> tuple[str, int]:
        """The street that has been dealt, and how many more cards count."""
        stated = {each.when.street for each in self.meaning.known if each.when}
        stated |= {self.take("now")} - {None}
        to_come = self.take("to_come") or self.take("drawn") or self.take("draws")
        if stated == {"river"}:  # Two outs on the river.
            stated = {"turn"}
        if to_come:
            stated.add({1: "turn", 2: "flop"}.get(to_come, ""))
        how, street = fact.when or ("by", "river")
        if (how, street) == ("on", "flop") and not self.meaning.known:
            stated.add("flop")  # Odds of 9 outs on the flop.
            how, street = "by", "river"
        if len(stated) > 1 or not stated <= {"flop", "turn"} or street in ("dealt", "flop"):
            raise Unclear("Is this on the flop, with two cards to come, or on the turn?")
        now = stated.pop() if stated else "flop"
        if street in ("turn", "next"):
            return now, 1
        if now == "turn" or how == "on":
            return "turn", 1
        return "flop", 2

    def asked(self) -> Said:
        if self.is_miss:
            return Said("not draws has out", f"The chance that you miss {self.when}")
        return Said("draws has out", f"The chance that you hit {self.when}")
