"""Words for what each pile holds in one template."""

from collections.abc import Sequence
from typing import NamedTuple

from cardodds.cards.deck import CardSet, members
from cardodds.engine.inspection import Array
from cardodds.explain import names
from cardodds.explain.names import CARD, Noun, number
from cardodds.explain.profiles import Profiles, Unit
from cardodds.explain.templates import Slot, is_one_card
from cardodds.prose import listed, plural

_OTHER = Noun("other card", "other cards")
_PAIR = Noun("pair", "pairs")
_MOST_SPELLED = 5


class Range(NamedTuple):
    """The ranks or suits that can fill a slot.

    They are `other` ones if earlier slots have had some. The `aside`, such as ` (2 to 9)`, is
    empty where that says it all.
    """

    other: bool
    aside: str = ""


class Holdings:
    """`row` is an example. Unless the slots are `exact`, they allow more than the template does."""

    def __init__(self, profiles: Profiles, slots: Sequence[Slot], row: Array, exact: bool) -> None:
        self.profiles = profiles
        self.scene = profiles.scene
        self.units = profiles.units
        self.deck = self.scene.game.deck
        self.row = row
        self.exact = exact
        self.piles = [names.open_pile_name(self.scene, pile.zones) for pile in profiles.piles]
        self.slots = sorted(slots, key=self._turn)

    def _turn(self, slot: Slot) -> int:
        """Named ranks first, then from the narrowest choice to the widest."""
        if len(slot.units) == 1 and not self.is_pool(slot):
            return 0
        return self.scene.size(self._set(slot))

    def _set(self, slot: Slot) -> CardSet:
        return sum(self.units[unit].cards for unit in slot.units)

    def is_pool(self, slot: Slot) -> bool:
        return len(slot.units) == 1 and self.noun(slot) == "pool"

    def noun(self, slot: Slot) -> str:
        """What sort of unit fills the slot. A mixture is a pool."""
        nouns = {self.units[unit].noun for unit in slot.units}
        return nouns.pop() if len(nouns) == 1 else "pool"

    def cards(self, slot: Slot) -> Noun:
        return names.cards_noun(self.scene, self._set(slot))

    def whose(self, pile: int) -> str:
        """` for hero`, unless there is only one pile."""
        return f" for {self.piles[pile]}" if len(self.piles) > 1 else ""

    def unit_noun(self, unit: Unit) -> Noun:
        if unit.noun == "card":
            name = self.deck.cards[unit.which].name
            return Noun(f"copy of {name}", f"copies of {name}")
        noun = names.cards_noun(self.scene, unit.cards)
        if self._is_all_the_rest(unit) and len(_OTHER.many) < len(noun.many):
            return _OTHER
        return noun

    def _is_all_the_rest(self, unit: Unit) -> bool:
        """Whether a reader would take "other cards" to mean just this unit."""
        *earlier, last = self.slots
        if not earlier or not self.is_pool(last) or self.units[last.units[0]] != unit:
            return False
        if "other" in self.deck.index or "other" in self.scene.game.sets:
            return False
        named = sum(self._set(slot) for slot in earlier if len(slot.units) == 1)
        unmentioned = self.scene.left & ~named & ~unit.cards
        is_most_of_the_deck = 2 * unit.size > sum(self.scene.live)
        return is_most_of_the_deck and not unmentioned

    def some(self, unit: Unit, count: int) -> str:
        """`two aces`, `the Qs and Qc`."""
        left = sorted(members(unit.cards & self.scene.left), reverse=True)
        noun = self.unit_noun(unit)
        is_one_of_each = count == unit.size == len(left)
        is_wild = unit.cards & self.scene.left == self.scene.game.poker.wild & self.scene.left
        can_be_spelled = unit.noun in ("card", "pool") and count <= _MOST_SPELLED
        if is_one_of_each and can_be_spelled and not is_wild:
            return f"the {listed(self.deck.cards[card].name for card in left)}"
        if noun == _OTHER and count == 1:
            return "another card"
        return noun.counted(count)

    def range_of(self, slot: Slot) -> Range:
        """Of a slot of ranks or of suits."""
        if not self.exact and slot in self.slots:
            return Range(other=slot != self.slots[0])
        noun, cards = self.noun(slot), self._set(slot)
        groups = self.deck.of_rank if noun == "rank" else self.deck.of_suit
        every = [i for i, group in enumerate(groups) if group & self.scene.left]
        allowed = [i for i in every if groups[i] & cards]
        fixed = [each for each in self.slots if len(each.units) == 1 and self.noun(each) == noun]
        named = sum(map(self._set, fixed))
        if all(i in allowed or groups[i] & named for i in every):
            return Range(other=bool(slot.inside) or len(allowed) < len(every))
        if noun == "rank":
            which = names.which_ranks(self.deck, allowed, every)
        else:
            which = listed((self.deck.suits[suit] for suit in allowed), "or")
        return Range(other=bool(slot.inside), aside=f" ({which})")

    def any_card(self, slot: Slot) -> Noun:
        """The cards that can fill a slot of one card."""
        if self.noun(slot) in ("rank", "suit"):
            other, aside = self.range_of(slot)
            if other:
                return CARD.followed(f"of another {self.noun(slot)}{aside}")
        cards = self.cards(slot)
        if slot.inside:
            return Noun(f"further {cards.one}", f"further {cards.many}")
        return cards

    def title(self) -> str:
        """With several piles, an example is easier to follow than a description."""
        slots: list[Slot] = []
        varied = set()  # What the example could have others of.
        for slot in self.slots:
            if len(self.piles) > 1 and len(slot.units) > 1 and not self._is_plain(slot):
                slots += self._example(slot)
                noun = self.noun(slot)
                varied.add("cards" if noun == "pool" else f"{noun}s")
            else:
                slots.append(slot)
        parts = []
        for pile, name in enumerate(self.piles):
            own = [slot for slot in slots if self.profiles.taken(slot.share)[pile]]
            held = [self._holding(slot, pile) for slot in own]
            parts.append(f"{names.subject(name, 'gets', 'get')} {_sequence(held)}")
        title = "; ".join(parts)
        if varied:
            title += f" (or the same with other {listed(sorted(varied))})"
        return title

    def _is_plain(self, slot: Slot) -> bool:
        """Whether a slot is one card that has no bearing on any other."""
        narrows_another = any(slot in other.inside for other in self.slots)
        return self.exact and is_one_card(self.profiles, slot) and not narrows_another

    def _example(self, slot: Slot) -> list[Slot]:
        """A slot for each unit that fills this one in the example."""
        units = [unit for unit in reversed(slot.units) if self.row[unit] == slot.share]
        return [Slot(slot.share, picks=1, units=(unit,)) for unit in units]

    def stand_ins(self, slot: Slot) -> str:
        """The example's ranks, suits or cards for a slot."""
        units = (self.units[example.units[0]] for example in self._example(slot))
        return listed(f"the {self.unit_noun(unit).many}" for unit in units)

    def _holding(self, slot: Slot, pile: int) -> str:
        """What one pile gets of a slot."""
        each = self.profiles.taken(slot.share)[pile]
        noun = self.noun(slot)
        if len(slot.units) == 1:
            return self.some(self.units[slot.units[0]], each)
        if is_one_card(self.profiles, slot):
            return self.any_card(slot).counted(1)
        if noun in ("card", "pool"):
            return self._different_cards(slot, each)
        other, aside = self.range_of(slot)
        if noun == "rank" and each > 1:
            return _of_a_kind(slot.picks, each, other) + aside
        return _cards_from(noun, slot.picks, each, other) + aside

    def _different_cards(self, slot: Slot, each: int) -> str:
        """`two hearts`; with several decks, `two different hearts, two copies of each`."""
        cards = self.cards(slot)
        has_copies = self.units[slot.units[0]].size > 1
        if has_copies:
            cards = Noun(cards.one, f"different {cards.many}")
        text = cards.counted(slot.picks)
        if each > 1:
            text += f", {number(each)} copies of each"
        return text


def _of_a_kind(ranks: int, each: int, other: bool) -> str:
    """`two pairs`, `three of a kind of another rank`."""
    if each == 2:
        text = _PAIR.counted(ranks)
    elif ranks == 1:
        text = f"{number(each)} of a kind"
    else:
        text = f"{number(ranks)} sets of {number(each)} of a kind"
    if other:
        text += f" of {plural(ranks, 'another rank', 'other ranks')}"
    return text


def _cards_from(noun: str, picks: int, each: int, other: bool) -> str:
    """`four cards of one suit`, `three cards of different ranks`."""
    if picks == 1:
        which = "another" if other else "one"
        return f"{CARD.counted(each)} of {which} {noun}"
    if each == 1 and not other:
        return f"{CARD.counted(picks)} of different {noun}s"
    cards = CARD.counted(picks) if each == 1 else f"{CARD.counted(each)} each"
    which = "other" if other else "different"
    return f"{cards} of {number(picks)} {which} {noun}s"


def _sequence(phrases: Sequence[str]) -> str:
    """A list whose items may hold `and` or `or` themselves."""
    tangled = any(word in phrase for phrase in phrases[:-1] for word in (" and ", " or ", ","))
    return ", plus ".join(phrases) if tangled else listed(phrases)
