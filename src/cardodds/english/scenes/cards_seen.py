"""How many cards of a built deck are seen: an opening hand, later draws, or the prizes."""

from typing import Any

from cardodds.english.kinds import named
from cardodds.english.meaning import AN, Count, Unclear
from cardodds.english.scenes.scene import Scene
from cardodds.prose import counted

_USUAL_HAND = 7
_SMALLEST_HAND = 5
_USUAL_DECK = 60
_OPENINGS = {"opening", "turn", "play"}


class CardsSeen(Scene):
    size = 0
    seen = 0
    format: str | None = None
    is_by_turn = False
    is_kept = False
    """Whether something is known of the opening hand."""

    @property
    def has_draws(self) -> bool:
        """Whether the cards after the opening hand are dealt apart from it."""
        return "draws" in self.options["deal"]

    def deal(self, rules: dict[str, Any]) -> str:
        """Set the option that deals the cards, and say how many they are."""
        if self.is_kept and (top := self._top_card()):
            self.meaning.setting.setdefault("draws", top)
        self._drop_the_draws_restated()
        sizes = {self.take("drawn"), self.take("all_of"), self._top_card()} - {None}
        if len(sizes) > 1:
            raise Unclear("This gives two different numbers of cards drawn.")
        stated = sizes.pop() if sizes else None
        if self.take("only_draws") and (stated or self.meaning.setting.keys() & _OPENINGS):
            raise Unclear("Is that with the opening hand, or after it? Say how many cards in all.")
        if self.take("prizes"):
            return self._prizes(stated or rules.get("prizes"))
        is_hand = self.take("is_hand")
        is_opening = self.take("opening") or any(
            fact.verb == "start" or fact.when for fact in self.meaning.asked
        )
        if is_opening and stated and stated < _SMALLEST_HAND and not is_hand:
            raise Unclear("How many cards are seen in all, with the opening hand?")
        if turn := self.take("turn"):
            return self._by_turn(turn, stated, bool(is_opening), rules)
        play, draws = self.take("play"), self.take("draws", 0)
        is_opening = is_opening or (play and (draws or "second_opens" in rules))
        if stated is None and (is_opening or (self.game.deck.cards and not draws)):
            stated = self._opening_hand(rules)
            if play == "second":
                stated = rules.get("second_opens", stated)
        self.seen = (stated or 0) + draws
        if not self.seen:
            raise Unclear("In how many cards, or by which turn?")
        if self.is_kept and draws:
            return self._after_the_hand(stated or self._opening_hand(rules), draws)
        self.options["deal"] = f"hand={self.seen}"
        return f"drawing {counted(self.seen, 'card')}"

    def _drop_the_draws_restated(self) -> None:
        """In "my next 2 draws are both lands", both are those draws and not two more cards."""
        setting = self.meaning.setting
        if not (draws := setting.get("draws")):
            return
        if self.take("all_of") not in (None, draws):
            raise Unclear("This gives two different numbers of cards drawn.")
        counts = [fact.what for fact in self.meaning.asked if isinstance(fact.what, Count)]
        if setting.get("drawn") == draws and any(count.amount is None for count in counts):
            raise Unclear(f"Is that {draws} cards in all, or {2 * draws}? Give one number.")

    def _after_the_hand(self, hand: int, draws: int) -> str:
        self.seen = draws
        self.options["deal"] = f"hand={hand}, draws={draws}"
        return f"with an opening hand of {hand}, in the next {counted(draws, 'card')}"

    def _prizes(self, size: int | None) -> str:
        if not size or any(fact.is_in_hand or fact.verb == "start" for fact in self.meaning.asked):
            raise Unclear("Ask about the prizes alone, and say how many there are.")
        self.remarks.append("the prizes are taken as any cards, with no redraw for a basic")
        self.seen = size
        self.options["deal"] = f"hand={size}"
        return f"drawing {counted(size, 'card')}"

    def _top_card(self) -> int | None:
        """1, if the question is about the top card alone."""
        asked = self.meaning.asked
        if not all(fact.who and abs(fact.who.place) == 1 for fact in asked):
            return None
        for fact in asked:
            fact.who = None
        return 1

    def _by_turn(
        self, turn: int, stated: int | None, is_opening: bool, rules: dict[str, Any]
    ) -> str:
        if self.format and "first_draw" not in rules:
            raise Unclear(f"How many cards have you seen by turn {turn}, in this game?")
        play = self.take("play")
        hand = stated if stated and is_opening else self._opening_hand(rules)
        draws = turn if play == "second" or rules.get("first_draw") else turn - 1
        if stated not in (None, hand, hand + draws):
            raise Unclear(f"By turn {turn} you see {hand + draws} cards, not {stated}.")
        if self.take("on_turn"):
            is_land_drop = [f.what for f in self.meaning.asked] == [Count(named("land"), AN)]
            if is_land_drop or any(fact.verb == "draw" for fact in self.meaning.asked):
                raise Unclear(f"Do you mean by turn {turn}, or with that turn's own card?")
            self.remarks.append(f"on turn {turn} is taken to mean by then")
        if play is None:
            self.remarks.append("you are taken to go first. If not, add “on the draw”")
        self.is_by_turn = True
        self.seen = hand + draws
        self.options["deal"] = f"hand={hand}, draws={draws}" if draws else f"hand={hand}"
        order = "on the draw" if draws == turn else "on the play"
        return f"with an opening hand of {hand}, by turn {turn} {order}"

    def _opening_hand(self, rules: dict[str, Any]) -> int:
        has_lands = any(kind.formal == "land" for kind in self.meaning.stock)
        if self.game.deck.cards and not rules:
            return self.game.zones.get("hand", _USUAL_HAND)
        is_like_magic = not self.format and (self.size >= _USUAL_DECK or has_lands)
        if "hand" not in rules and not is_like_magic:
            raise Unclear("How many cards are in the opening hand?")
        return int(rules.get("hand", _USUAL_HAND))
