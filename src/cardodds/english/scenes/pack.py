"""Cards drawn from a pack, as in a textbook."""

from dataclasses import replace

from cardodds.english.lexicon import ORDINALS
from cardodds.english.meaning import (
    AN,
    LAST_PLACE,
    NEXT_PLACE,
    Cards,
    Count,
    Fact,
    Kind,
    Made,
    Said,
    Unclear,
    Who,
    Word,
)
from cardodds.english.scenes.describing import join_descriptions, leave_room_for_more
from cardodds.english.scenes.scene import Scene
from cardodds.english.scenes.views import Subject, View
from cardodds.prose import counted

_POKER_HAND = 5


class Pack(Scene):
    size = 0
    earlier = 0
    """The number of cards that are known of, when the question is about the one after them."""

    def arrange(self) -> None:
        for key in ("from_deck", "first"):
            self.take(key)
        if (subject := self.take("subject")) and isinstance(subject.what, Word):
            raise Unclear("Is this known, or asked too? Say “given”, or “and”.", subject)
        if self.take("one_card") and not {"drawn", "draws"} & set(self.meaning.setting):
            if len(self.meaning.facts) > 1 and not self.meaning.facts[-1].continues:
                raise Unclear("How many cards are drawn?")
            self.meaning.setting["drawn"] = 1
        if self.take("is_ranked") and not self.meaning.setting.get("ace"):
            raise Unclear("Is the ace high or low? Add “aces high” or “aces low”.")
        if not any(isinstance(fact.what, Made | Word) for fact in self.meaning.facts):
            self.take("ace")
        for fact in self.meaning.known:
            if (
                isinstance(fact.what, Cards)
                and fact.joiner == "STOP"
                and not (fact.who or fact.verb)
            ):
                raise Unclear("Are these among the cards drawn? If so, say “given”.", fact)
        self._draw_once_for_each_time()
        join_descriptions(self.meaning)
        leave_room_for_more(self.meaning)
        self._number_a_sequence()
        self._note_earlier_cards()
        places = self._places()
        if not places and any(fact.joiner == "AFTER" for fact in self.meaning.known):
            raise Unclear("Say which card is first, and which is second.", self.meaning.known[0])
        is_stated = bool({"drawn", "draws"} & set(self.meaning.setting))
        self.size = self.earlier or self._size(places)
        if not is_stated:
            self.take("in_a_row")  # Two kings in a row, when only two cards are drawn.
        self._check_plurals()
        extras = self.changes_to_the_pack()
        self.opening = f"drawing {counted(self.size, 'card')} from a deck"
        if extras:
            self.opening += f" with {' and '.join(extras)}"
        self.zones = self._zones(places)
        self.options["deal"] = ", ".join(f"{name}={size}" for name, size in self.zones.items())

    def _draw_once_for_each_time(self) -> None:
        """A spade three times in a row is three cards, and not three shuffles."""
        setting = self.meaning.setting
        if "streak" not in setting or "deals" in setting or setting.get("drawn", 1) > 1:
            return
        match self.meaning.facts:
            case [Fact(what=Count(amount=amount) as count, denied=False) as fact] if amount == AN:
                fact.what = replace(count, amount=None)
                setting["drawn"] = self.take("streak")
            case [Fact(what=Count() | Cards()), *_]:
                raise Unclear("Say how many cards are drawn in all, and if each is put back.")

    def _check_plurals(self) -> None:
        """Only in a hand of two are "kings" a pair of them."""
        for fact in self.meaning.facts:
            is_pair = isinstance(fact.what, Cards) and fact.what.items == fact.what.items[:1] * 2
            if is_pair and self.size > 2:
                raise Unclear("How many of these? Say “at least two”, or “exactly two”.", fact)

    def _number_a_sequence(self) -> None:
        """An ace, then a king."""
        asked = self.meaning.asked
        if len(asked) < 2 or any(fact.who and fact.who.place for fact in asked):
            return
        joiners = ("THEN", "COMMA", "AND") if self.take("ordered") else ("THEN", "COMMA")
        if asked[-1].joiner == "THEN" or "AND" in joiners:
            for place, fact in enumerate(asked, 1):
                if fact.joiner not in joiners and place > 1:
                    raise Unclear("Say then between each card and the next.", fact)
                fact.who, fact.joiner, fact.continues = Who("card", place=place), "AND", False

    def _note_earlier_cards(self) -> None:
        """Two cards are drawn, and both are red. What of the next?"""
        setting, known = self.meaning.setting, self.meaning.known
        n = setting.get("drawn") or setting.get("all_of")
        if n is None and self._is_one_draw_after_another():
            n = cards_named(known[0])
            self.meaning.asked[0].who = Who("card", place=NEXT_PLACE)
        if not (n and known and all(fact.is_mine for fact in known)):
            return
        if all(f.who and f.who.place in (NEXT_PLACE, n + 1) for f in self.meaning.asked):
            self.earlier = self.take("drawn", n)
            for fact in self.meaning.asked:
                fact.who = Who("card", place=n + 1)

    def _is_one_draw_after_another(self) -> bool:
        """I drew a king. What is the chance of drawing another?"""
        match self.meaning.known, self.meaning.asked:
            case [Fact(verb="draw", denied=False) as drawn], [Fact(what=Count() as count) as fact]:
                is_next = fact.who == Who("card", place=NEXT_PLACE)
                is_another = fact.is_mine and fact.verb == "draw" and count.is_further
                return drawn.is_mine and cards_named(drawn) > 0 and (is_next or is_another)
        return False

    def _places(self) -> list[int]:
        places: list[int] = []
        for fact in self.meaning.facts:
            if fact.who and fact.who.place == LAST_PLACE:
                if "drawn" not in self.meaning.setting:
                    raise Unclear("The last of how many cards?", fact)
                fact.who = replace(fact.who, place=self.meaning.setting["drawn"])
            if fact.who and fact.who.place == NEXT_PLACE:
                if not places:
                    raise Unclear("The next after which? Say first, second and so on.", fact)
                fact.who = replace(fact.who, place=max(places) + (not fact.continues))
            if fact.who and fact.who.place:
                places.append(fact.who.place)
        return sorted(set(places))

    def _size(self, places: list[int]) -> int:
        is_poker = any([self.take("poker"), self.take("is_poker")])
        sizes = set(map(self.take, ("drawn", "draws", "all_of"))) - {None}
        if len(sizes) > 1 or (sizes and places and max(places) > max(sizes)):
            raise Unclear("This gives two different numbers of cards drawn.")
        if sizes or places:
            if not sizes and not all(fact.who and fact.who.place for fact in self.meaning.facts):
                raise Unclear("How many cards are drawn in all?")
            return int(max(sizes or places))
        asked = self.meaning.asked
        if is_poker or any(isinstance(fact.what, Made | Word) for fact in asked):
            return _POKER_HAND
        needed = [0 if fact.denied else cards_named(fact) for fact in asked]
        is_all_of_a_kind = any(getattr(fact.what, "is_whole_kind", False) for fact in asked)
        if self.meaning.known or not all(needed) or (is_all_of_a_kind and sum(needed) > 2):
            raise Unclear("How many cards are drawn?")
        if any(fact.joiner == "OR" for fact in asked):
            return max(needed)
        return sum(needed)

    def _zones(self, places: list[int]) -> dict[str, int]:
        """A zone for each card that is spoken of, and one for each gap between them."""
        if not places or self.earlier:
            return {"hand": self.size} | {_place_name(place): 1 for place in places}
        zones = {}
        dealt = 0
        for place in places:
            if place > dealt + 1:
                zones[f"before_{place}"] = place - dealt - 1
            zones[_place_name(place)] = 1
            dealt = place
        return zones | ({"rest": self.size - dealt} if self.size > dealt else {})

    def subject(self, fact: Fact) -> Subject:
        if fact.who and fact.who.place:
            place = fact.who.place
            ordinal = ORDINALS[place - 1] if place <= len(ORDINALS) else f"{place}th"
            return Subject(f"the {ordinal} card", _place_name(place))
        return Subject("you", "hand" if self.earlier else " + ".join(self.zones), is_plural=True)

    def view(self, fact: Fact, hand: str) -> View:
        if fact.who and fact.who.place:
            return View(hand, 1, is_zone=True)
        return View(hand, self.size, verb="get")

    def clause(self, group: list[Fact]) -> Said:
        head = group[0]
        said = super().clause(group)
        if not (isinstance(head.what, Count) and isinstance(head.what.of, Kind)):
            return said
        kind = head.what.of
        if not head.who or head.who.name != "first":
            return said
        if len(group) > 1 or head.denied:
            raise Unclear("Ask only where the first such card comes.", head)
        subject = self.subject(head)
        before = list(self.zones)[: list(self.zones).index(subject.hand)]
        none_sooner = f"not {' + '.join(before)} has {kind.formal} and " if before else ""
        return Said(none_sooner + said.formal, f"the first {kind.one} is {subject.english}")


def _place_name(place: int) -> str:
    return ORDINALS[place - 1] if place <= len(ORDINALS) else f"card_{place}"


def cards_named(fact: Fact) -> int:
    """Drawing "two aces" is drawing two cards. 0 if the fact does not tell."""
    match fact.what:
        case Count(amount=amount, is_whole_kind=is_whole) if amount and (amount.bare or is_whole):
            return 1 if amount == AN else amount.least
        case Cards() as cards:
            return cards.size
    return 0
