"""Four named seats in two partnerships, as in bridge. You sit in the third."""

from dataclasses import replace

from cardodds.english.meaning import (
    ME,
    Amount,
    Count,
    Fact,
    Kind,
    Lengths,
    Said,
    Unclear,
    Who,
    Word,
)
from cardodds.english.scenes.table import Table
from cardodds.english.scenes.views import Subject

_SIDES = (Who("we"), Who("they"))


class Partners(Table):
    def arrange(self) -> None:
        super().arrange()
        self._give_the_others_what_is_missing()

    def _give_the_others_what_is_missing(self) -> None:
        facts = self.meaning.facts
        if any(isinstance(fact.what, Lengths) for fact in facts):
            return
        counts = [fact.what for fact in facts if isinstance(fact.what, Count)]
        kinds = [count.of for count in counts if isinstance(count.of, Kind)]
        is_one_suit = len(set(kinds)) == 1 and kinds[0].formal in self.game.deck.suits
        if is_one_suit and (n := self.take("missing")):
            theirs = Count(kinds[0], Amount(n, n))
            self.meaning.known.append(Fact(0, 0, who=Who("they"), what=theirs))

    def asked(self) -> Said:
        asked = self.meaning.asked
        if asked and isinstance(asked[0].what, Lengths) and len(asked[0].what.lengths) == 2:
            if len(asked) > 1 or asked[0].denied:
                raise Unclear("Ask for one split of a suit.", asked[0])
            is_of_a_suit = self.meaning.known or "missing" in self.meaning.setting
            is_of_a_hand = asked[0].who == ME or asked[0].is_in_hand or not is_of_a_suit
            if is_of_a_hand and not asked[0].what.is_split:
                raise Unclear("Say “split”, or give all four suits, as in 6-4-2-1.", asked[0])
            return self._split(asked[0].what.lengths)
        return super().asked()

    def _split(self, lengths: tuple[int, ...]) -> Said:
        """How the cards of a suit that our side lacks lie between the other two."""
        suit, missing = "spades", sum(lengths)
        self.take("fit")
        if self.take("missing", missing) != missing:
            raise Unclear(f"That split is of {missing} cards, and another number is missing.")
        for fact in self.meaning.known:
            match fact.what:  # An eight-card fit is in the suit that splits.
                case Count(of=Word(name="longest")) as count if fact.who in _SIDES:
                    fact.what = replace(count, of=Kind((suit,), suit[:-1], suit))
        counts = [fact.what for fact in self.meaning.known if isinstance(fact.what, Count)]
        suits = {c.of.formal for c in counts if isinstance(c.of, Kind)} & set(self.game.deck.suits)
        suits |= {self.take("split")} - {None}
        if len(suits) > 1 or any(getattr(count.of, "name", "") == "longest" for count in counts):
            raise Unclear("Which suit is it that splits?")
        suit = suits.pop() if suits else suit
        _, left, _, right = self.game.seats.names
        self.givens.append(f"count({left} + {right}, {suit}) == {missing}")
        ways = ", ".join(map(str, sorted(set(lengths))))
        split = "-".join(map(str, sorted(lengths, reverse=True)))
        english = f"The chance that the missing {missing} cards split {split}, either way round"
        return Said(f"count({left}, {suit}) is [{ways}]", english)

    def subject(self, fact: Fact) -> Subject:
        who = fact.who or ME
        north, east, south, west = self.game.seats.names
        partnership = {
            "me": Subject("you", south, is_plural=True),
            "partner": Subject("partner", north),
            "we": Subject("you and partner", f"{north} + {south}", is_plural=True),
            "they": Subject("the opponents", f"{east} + {west}", is_plural=True),
            "both of us": Subject("we both", "p", f"all({{}} for p in [{north}, {south}])", True),
        }
        if who.name in partnership:
            return partnership[who.name]
        if who.amount or who.name in (*self.game.seats.names, "everyone"):
            return super().subject(fact)
        raise Unclear(f"Who is that in {self.game.title}?", fact)

    def members(self, group: str) -> str:
        return f"[{', '.join(self.game.seats.names[1::2])}]" if group == "opponents" else group
