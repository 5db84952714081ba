"""A hand that is dealt in two stages: stud's streets, and the exchange of draw poker."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from cardodds.english.lexicon import DATA, USUAL
from cardodds.english.meaning import Cards, Count, Fact, Made, Said, Unclear, Word
from cardodds.english.scenes.pack import cards_named
from cardodds.english.scenes.scene import Scene
from cardodds.english.scenes.table import Table
from cardodds.english.scenes.views import Subject, View
from cardodds.games import load_game
from cardodds.prose import counted

_THIRD_STREET = 3
_DRAW_HAND = 5
_YOU = Subject("you", "", is_plural=True)


def _check_is_mine(fact: Fact) -> None:
    if not fact.is_mine or (fact.when and fact.when.street not in ("dealt", "showdown")):
        raise Unclear("Here the question can only be about your own cards.", fact)


class Streets(Table):
    """Stud: what is known is about the first cards, and what is asked about all that are seen."""

    is_dealt_at_once = False
    first = 0
    seen = 0

    def check_sizes(self) -> None:
        whole = self.game.seats.cards[0]
        facts = self.meaning.facts
        self.take("first")
        sizes = [fact.what.size for fact in self.meaning.known if isinstance(fact.what, Cards)]
        is_start = any(map(_is_about_the_start, facts))
        first = self.take("drawn") or self.take("all_of") or sum(sizes)
        self.first = first or (_THIRD_STREET if is_start else whole)
        self.seen = self.take("seen", whole if self.meaning.known else self.first)
        is_mine_known = any(fact.is_mine for fact in self.meaning.known)
        if is_mine_known and self.first == whole and self.meaning.wanted != "equity":
            raise Unclear("How many cards do you have so far? Say “my first four cards”.")
        if not self.first <= self.seen <= whole and self.meaning.known:
            raise Unclear(f"A hand of {self.game.title} is {whole} cards.")
        self.first = min(self.first, self.seen)
        if self.first < whole:
            runout = f", runout={self.seen - self.first}" if self.seen > self.first else ""
            self.options["deal"] = f"start={self.first}{runout}"

    def subject(self, fact: Fact) -> Subject:
        if "deal" not in self.options:
            return super().subject(fact)
        _check_is_mine(fact)
        return _YOU

    def view(self, fact: Fact, hand: str) -> View:
        if "deal" not in self.options:
            if fact.verb == "dealt" and fact.what in (Made("pair"), Made("trips")):
                raise Unclear("In the first three cards, or in all seven?", fact)
            return super().view(replace(fact, when=None), hand)
        if not fact.is_asked or self.seen == self.first:
            return View("start", self.first, when=f"in your first {self.first} cards")
        is_one_more = fact.verb == "hit" and _fewest_cards(fact) == 1
        if isinstance(fact.what, Count) and (fact.what.is_further or is_one_more):
            return View(
                "runout", self.seen - self.first, verb="hit", when=f"by {self.seen}th street"
            )
        if isinstance(fact.what, Count) and fact.verb in ("hit", "draw"):
            raise Unclear("Say how many you have in all.", fact)
        return View("start + runout", self.seen, when=f"by {self.seen}th street", more_will_do=True)

    def made(self, made: Made, fact: Fact, view: View) -> Said:
        is_drawing = fact.is_asked and "runout" in view.hand
        return (is_drawing and self.completed(made, view)) or super().made(made, fact, view)


def _is_about_the_start(fact: Fact) -> bool:
    is_starting_word = isinstance(fact.what, Word) and fact.what.name in DATA["first_three_cards"]
    is_at_the_deal = fact.when is not None and fact.when.street == "dealt"
    return is_starting_word or is_at_the_deal or fact.verb == "start"


class Exchange(Scene):
    """Draw poker. What is said of the cards kept holds of the five first dealt too."""

    drawn = 0
    whole: Sequence[Fact] = ()
    """The facts that between them name all five cards of the deal."""

    def arrange(self) -> None:
        for key in ("game", "poker", "is_poker", "subject"):
            self.take(key)
        if self.game.name != USUAL["game"] and self.game.seats.cards[:1] != (_DRAW_HAND,):
            raise Unclear(f"No cards are exchanged in {self.game.title}.")
        self.take("discards_the_rest")
        self._find_the_whole_hand()
        sizes = {self.take("drawn"), self.take("discards")} - {None}
        if draw := self.take("draw"):
            self.meaning.known.append(Fact(0, 0, what=draw, verb="keep"))
            sizes.add(1)
        sizes = sizes or self._sizes_named()
        if len(sizes) != 1 or not 0 < max(sizes) < _DRAW_HAND:
            raise Unclear("How many cards do you draw?")
        self.drawn = sizes.pop()
        self.aim_at([fact.what for fact in self.meaning.known if isinstance(fact.what, Word)])
        kept = _DRAW_HAND - self.drawn
        game = load_game(USUAL["exchange"]) if self.game.name == USUAL["game"] else self.game
        self.options |= {
            "game": game.name,
            "deal": f"kept={kept}, thrown={self.drawn}, draws={self.drawn}",
        }
        self.opening = f"in {game.title}, drawing {counted(self.drawn, 'card')}"

    def _find_the_whole_hand(self) -> None:
        held = [fact for fact in self.meaning.known if fact.verb not in ("keep", "discard")]
        for end, named in enumerate(accumulate(map(_fewest_cards, held)), 1):
            if named == _DRAW_HAND and all(map(_fewest_cards, held[:end])):
                self.whole = held[:end]

    def _sizes_named(self) -> set[int]:
        """To throw away a king and a three is to draw two, and so is to keep three hearts."""
        others = [fact for fact in self.meaning.known if fact not in self.whole]
        thrown = [cards_named(fact) for fact in others if fact.verb == "discard"]
        kept = [cards_named(fact) for fact in others if fact.verb != "discard"]
        if thrown:
            return {sum(thrown)} if all(thrown) else set()
        return {_DRAW_HAND - sum(kept)} if kept and all(kept) else set()

    def subject(self, fact: Fact) -> Subject:
        _check_is_mine(fact)
        return _YOU

    def view(self, fact: Fact, hand: str) -> View:
        if fact.is_asked and isinstance(fact.what, Count | Cards) and fact.verb != "have":
            return View("draws", self.drawn, verb="hit")
        if fact.is_asked:
            return View("kept + draws", _DRAW_HAND)
        if fact in self.whole:
            if len(self.whole) == len(self.meaning.known):
                raise Unclear("Which of these cards do you keep?", fact)
            return View("kept + thrown", _DRAW_HAND)
        if fact.verb == "discard":
            return View("thrown", self.drawn, verb="discard")
        return View("kept", _DRAW_HAND - self.drawn, verb="keep")

    def test(self, fact: Fact, view: View, earlier: list[Fact]) -> Said:
        plain = replace(fact, verb="")
        said = super().test(plain, view, earlier)
        if view.hand != "kept":
            return said
        whole = super().test(plain, View("kept + thrown", _DRAW_HAND), earlier)
        return Said(f"{said.formal} and {whole.formal}", said.english)

    def made(self, made: Made, fact: Fact, view: View) -> Said:
        return (fact.is_asked and self.completed(made, view)) or super().made(made, fact, view)


def _fewest_cards(fact: Fact) -> int:
    amount = getattr(fact.what, "amount", None)
    return amount.least if amount and not fact.denied else cards_named(fact)
