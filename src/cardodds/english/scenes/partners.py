"""Four seats in two partnerships, as in bridge. If the seats have names, you sit in the third."""

from dataclasses import replace

from cardodds.english.kinds import kind_of
from cardodds.english.lexicon import DATA, phrases
from cardodds.english.meaning import (
    ME,
    NONE,
    Amount,
    Cards,
    Count,
    Fact,
    Kind,
    Lengths,
    Said,
    Token,
    Unclear,
    Who,
    Word,
)
from cardodds.english.scenes.tricks import Tricks
from cardodds.english.scenes.views import Subject, View
from cardodds.english.scenes.wording import joiner_of

_WE, _THEY = Who("we"), Who("they")
_UNNAMED = ("p3", "p2", "hero", "p4")


def _is_a_split(fact: Fact) -> bool:
    return isinstance(fact.what, Lengths) and len(fact.what.lengths) == 2


class Partners(Tricks):
    @property
    def seats(self) -> tuple[str, ...]:
        """Partner, an opponent, you and the other opponent."""
        return self.game.seats.names or _UNNAMED

    def arrange(self) -> None:
        super().arrange()
        if card := self.take("lacks"):
            self.meaning.known.append(Fact(0, 0, who=_THEY, what=Cards((card,))))
        if not any(map(_is_a_split, self.meaning.facts)):
            self._give_the_others_what_is_missing()

    def _give_the_others_what_is_missing(self) -> None:
        """Five trumps are out. If only one hand is known, they may be partner's too."""
        setting = self.meaning.setting
        holders = {fact.who or ME for fact in self.meaning.known if self._suits_in(fact)}
        if not setting.get("missing") or holders in ({ME}, {Who("partner")}):
            return
        counted = {getattr(fact.what, "of", None) for fact in self.meaning.facts} - {None}
        if all(isinstance(of, Kind) and of.formal in self.game.deck.suits for of in counted):
            n, suit = self.take("missing"), kind_of(Token("SUIT", self._the_suit()))
            self.meaning.known.append(Fact(0, 0, who=_THEY, what=Count(suit, Amount(n, n))))

    def _the_suit(self) -> str:
        """The one suit that the question is about. If none is named, any will do."""
        if stated := self.take("split"):
            return str(stated)
        suits = set().union(*map(self._suits_in, self.meaning.facts))
        if len(suits) > 1:
            raise Unclear("Which suit is it that is missing?")
        return suits.pop() if suits else "spades"

    def known(self) -> list[Said]:
        if any(map(_is_a_split, self.meaning.asked)):
            suit = self.meaning.setting["split"] = self._the_suit()
            for fact in self.meaning.known:
                match fact.what:  # An eight-card fit is in the suit that splits.
                    case Count(of=Word(name="longest")) as count if fact.who in (_WE, _THEY):
                        fact.what = replace(count, of=kind_of(Token("SUIT", suit)))
                    case Count(of=Word(name="longest")):
                        raise Unclear("Which suit is it that splits?", fact)
        return list(dict.fromkeys(super().known()))

    def asked(self) -> Said:
        asked = self.meaning.asked
        if not any(map(_is_a_split, asked)):
            return super().asked()
        is_one_list = len(asked) == 1 or joiner_of(asked) == "or"
        if not all(map(_is_a_split, asked)) or not is_one_list or any(f.denied for f in asked[1:]):
            raise Unclear("Ask for one split of a suit, or one or another.", asked[0])
        is_of_a_suit = self.meaning.known or "missing" in self.meaning.setting
        for fact in asked:
            assert isinstance(fact.what, Lengths)
            is_of_a_hand = fact.who == ME or fact.is_in_hand or not is_of_a_suit
            is_theirs = fact.who in (None, ME, _THEY) or fact.verb == "get"
            if (is_of_a_hand and not fact.what.is_split) or not is_theirs:
                raise Unclear("Say “split”, or give all four suits, as in 6-4-2-1.", fact)
        return self._split([fact.what for fact in asked if isinstance(fact.what, Lengths)])

    def _split(self, splits: list[Lengths]) -> Said:
        """How the cards of a suit that our side lacks lie between the other two."""
        self.take("fit")
        suit = self.take("split")
        missing = self._missing(splits, suit)
        longer = {n for split in splits for n in _longer_holdings(split, missing)}
        if self.meaning.asked[0].denied:
            longer = set(range((missing + 1) // 2, missing + 1)) - longer
        if not longer:
            raise Unclear(f"{missing} cards cannot split in that way.", self.meaning.asked[0])
        _, left, _, right = self.seats
        self.givens.append(f"count({left} + {right}, {suit}) == {missing}")
        ways = ", ".join(map(str, sorted(longer | {missing - n for n in longer})))
        said = " or ".join(f"{n}-{missing - n}" for n in sorted(longer))
        english = f"The chance that the missing {missing} {suit} split {said}, either way round"
        return Said(f"count({left}, {suit}) is [{ways}]", english)

    def _missing(self, splits: list[Lengths], suit: str) -> int:
        """How many cards split: as the split says, or as is stated, or as our side leaves."""
        sizes = {sum(split.lengths) for split in splits if split.how not in ("evenly", "together")}
        sizes |= {self.take("missing")} - {None}
        for fact in [] if sizes else self.meaning.known:
            match fact.what:
                case Count(of=Kind() as kind, amount=Amount(least=n, most=most)) if n == most:
                    if kind.formal == suit and fact.who in (_WE, _THEY):
                        sizes.add(n if fact.who == _THEY else self.copies_of(kind) - n)
        if not sizes:
            raise Unclear("How many cards of the suit are missing?")
        if len(sizes) > 1:
            raise Unclear("That split is not of the number of cards that are missing.")
        return sizes.pop()

    def subject(self, fact: Fact) -> Subject:
        who = fact.who or ME
        north, east, south, west = self.seats
        each_of_us = f"({{}} for p in [{north}, {south}])"
        partnership = {
            ME: Subject("you", south, is_plural=True),
            Who("partner"): Subject("partner", north),
            Who("either side"): Subject(
                "either side", "p", f"any({{}} for p in [{north} + {south}, {east} + {west}])"
            ),
            _WE: Subject("you and partner", f"{north} + {south}", is_plural=True),
            _THEY: Subject("the opponents", f"{east} + {west}", is_plural=True),
            Who("both of us"): Subject("we both", "p", f"all{each_of_us}", is_plural=True),
            Who("of us", Amount(1)): Subject("either of us", "p", f"any{each_of_us}"),
            Who("of us", NONE): Subject("neither of us", "p", f"not any{each_of_us}"),
        }
        if who in partnership:
            return partnership[who]
        if who.name in ("opponent", *self.game.seat_index) and who.name not in self.seats:
            raise Unclear(f"Who is that in {self.game.title}?", fact)
        return super().subject(fact)

    def members(self, group: str) -> str:
        return f"[{', '.join(self.seats[1::2])}]" if group == "opponents" else group

    def test(self, fact: Fact, view: View, earlier: list[Fact]) -> Said:
        word = getattr(fact.what, "of", fact.what)
        adds_up = isinstance(word, Word) and (word.name,) in phrases(
            DATA["adds_up"].replace("\n", " ")
        )
        if (
            fact.who in (_WE, _THEY, Who("either side"))
            and isinstance(word, Word | Lengths)
            and not adds_up
        ):
            raise Unclear("That is said of one hand. Say whose, or “either”.", fact)
        return super().test(fact, view, earlier)


def _longer_holdings(split: Lengths, missing: int) -> range:
    """How many cards the longer of the two hands may have."""
    most, even = max(split.lengths), (missing + 1) // 2
    return {
        "evenly": range(even, missing // 2 + 1),
        "together": range(missing, missing + 1),
        "worse": range(most, missing + 1),
        "better": range(even, most + 1),
    }.get(split.how, range(most, most + 1))
