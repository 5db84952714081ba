"""Cards drawn with replacement, so that each is a deal of its own."""

from cardodds.english.meaning import Count, Fact, Kind, Said, Unclear, Word
from cardodds.english.scenes.pack import Pack
from cardodds.english.scenes.views import View

_MOST_DRAWS = 30
_DRAW_AGAIN = ["shuffle hand", "draw 1 to hand"]


class Replacing(Pack):
    """ "Every time" and "at least so often" are repeated deals. The rest takes a play."""

    def arrange(self) -> None:
        self.take("replaced")
        super().arrange()
        self.opening += ", with replacement"
        self.options["deal"] = "hand=1"
        self.tallies: dict[str, tuple[int, Kind]] = {}
        for fact in self.meaning.facts:
            is_first_of_kind = fact.who and fact.who.name == "first"
            is_count = isinstance(fact.what, Count) and not isinstance(fact.what.of, Word)
            if not is_count or is_first_of_kind:
                raise Unclear("With replacement, ask how many of a kind of card come.", fact)

    def copies_of(self, kind: Kind) -> int:
        return self.size

    def tally(self, kind: Kind, fact: Fact, view: View) -> str:
        """A variable of the play, for one card's place or for them all."""
        place = fact.who.place if fact.who else 0
        name = "_".join([view.hand if place else "drawn", *kind.many.split()])
        self.tallies[name] = (place, kind)
        return name

    def has(self, kind: Kind, fact: Fact, view: View) -> str:
        return f"{self.tally(kind, fact, view)} >= 1"

    def asked(self) -> Said:
        said = super().asked()
        if len(self.meaning.facts) == 1 and (repeats := self._as_repeats(self.meaning.asked[0])):
            ((_, kind),) = self.tallies.values()
            self.options |= repeats
            return Said(f"hand has {kind.formal}", said.english)
        if self.size > _MOST_DRAWS:
            raise Unclear(f"With replacement, this can be asked of up to {_MOST_DRAWS} cards.")
        self.options["play"] = "\n".join(self._steps())
        return said

    def _as_repeats(self, fact: Fact) -> dict[str, int]:
        assert isinstance(fact.what, Count)
        amount = fact.what.amount
        if fact.denied or not fact.is_mine:
            return {}
        if amount is None or amount.least == self.size:
            return {"deals": self.size, "streak": self.size}
        if amount.most is not None or amount.least < 1:
            return {}
        return {"deals": self.size} | ({"times": amount.least} if amount.least > 1 else {})

    def _steps(self) -> list[str]:
        steps = [f"let {name} = 0" for name in self.tallies]
        for at in range(1, self.size + 1):
            steps += _DRAW_AGAIN if at > 1 else []
            for name, (place, kind) in self.tallies.items():
                if place in (0, at):
                    steps.append(f"let {name} = {name} + count(hand, {kind.formal})")
        return steps
