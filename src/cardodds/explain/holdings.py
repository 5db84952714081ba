"""Words for what each pile holds in one template."""

from collections.abc import Sequence

from cardodds.cards.deck import CardSet, members
from cardodds.engine.inspection import Array
from cardodds.explain import names
from cardodds.explain.names import CARD, Noun, listed, number
from cardodds.explain.profiles import Profiles, Unit
from cardodds.explain.templates import Slot, is_one_card

_OTHER = Noun("other card", "other cards")


class Holdings:
    """`row` is an example. Unless the slots are `exact`, they allow more than the template does."""

    def __init__(self, profiles: Profiles, slots: Sequence[Slot], row: Array, exact: bool) -> None:
        self.profiles, self.scene, self.units = profiles, profiles.scene, profiles.units
        self.deck, self.row, self.exact = self.scene.game.deck, row, exact
        self.piles = [names.open_pile_name(self.scene, pile.zones) for pile in profiles.piles]
        self.slots = sorted(slots, key=self._turn)

    def _turn(self, slot: Slot) -> tuple[bool, int]:
        """Named ranks first, then from the narrowest choice to the widest."""
        if len(slot.units) == 1 and not self.is_pool(slot):
            return False, 0
        return True, self.scene.size(self._set(slot))

    def _set(self, slot: Slot) -> CardSet:
        return sum(self.units[unit].cards for unit in slot.units)

    def is_pool(self, slot: Slot) -> bool:
        return len(slot.units) == 1 and self.noun(slot) == "pool"

    def noun(self, slot: Slot) -> str:
        nouns = {self.units[unit].noun for unit in slot.units}
        return nouns.pop() if len(nouns) == 1 else "pool"

    def cards(self, slot: Slot) -> Noun:
        return names.cards_noun(self.scene, self._set(slot))

    def whose(self, pile: int) -> str:
        return f" for {self.piles[pile]}" * (len(self.piles) > 1)

    def unit_noun(self, unit: Unit) -> Noun:
        if unit.noun == "card":
            name = self.deck.cards[unit.which].name
            return Noun(f"copy of {name}", f"copies of {name}")
        *others, last = self.slots
        if others and self.is_pool(last) and self.units[last.units[0]] == unit:
            named = sum(self._set(slot) for slot in others if len(slot.units) == 1)
            rest = not self.scene.left & ~named & ~unit.cards
            is_a_name = "other" in self.deck.index or "other" in self.scene.game.sets
            if rest and not is_a_name and 2 * unit.size > sum(self.scene.live):
                return min(
                    names.cards_noun(self.scene, unit.cards), _OTHER, key=lambda n: len(n[1])
                )
        return names.cards_noun(self.scene, unit.cards)

    def some(self, unit: Unit, count: int) -> str:
        """`two aces`, `the Qs and Qc`."""
        left = [self.deck.cards[card] for card in members(unit.cards & self.scene.left)][::-1]
        noun = self.unit_noun(unit)
        if count == unit.size == len(left) and unit.noun in ("card", "pool") and count <= 5:
            return f"the {listed(card.name for card in left)}"
        return "another card" if noun == _OTHER and count == 1 else noun.counted(count)

    def which(self, slot: Slot) -> tuple[bool, str]:
        """Whether the slot's ranks or suits are `other` ones, and which they may be."""
        if not self.exact and slot in self.slots:
            return slot != self.slots[0], ""
        noun, cards = self.noun(slot), self._set(slot)
        named = sum(self._set(s) for s in self.slots if len(s.units) == 1 and self.noun(s) == noun)
        groups = self.deck.of_rank if noun == "rank" else self.deck.of_suit
        every = [i for i, group in enumerate(groups) if group & self.scene.left]
        mine = [i for i in every if groups[i] & cards]
        if all(i in mine or groups[i] & named for i in every):
            return bool(slot.inside) or len(mine) < len(every), ""
        if noun == "rank":
            return bool(slot.inside), f" ({names.which_ranks(self.deck, mine, every)})"
        return bool(slot.inside), f" ({listed((self.deck.suits[suit] for suit in mine), 'or')})"

    def any_card(self, slot: Slot) -> Noun:
        """The cards that can fill a slot of one card."""
        if self.noun(slot) in ("rank", "suit"):
            other, which = self.which(slot)
            if other:
                return CARD.followed(f"of another {self.noun(slot)}{which}")
        one, many = self.cards(slot)
        return Noun(f"further {one}", f"further {many}") if slot.inside else Noun(one, many)

    def title(self) -> str:
        """With several piles, an example is easier to follow than a description."""
        slots, varied = self.slots, []
        if len(self.piles) > 1:
            varied = [slot for slot in slots if len(slot.units) > 1 and not self._is_plain(slot)]
            slots = [part for s in slots for part in (self._example(s) if s in varied else [s])]
        parts = []
        for p, pile in enumerate(self.piles):
            held = [self._holding(s, p) for s in slots if self.profiles.taken(s.share)[p]]
            parts.append(f"{names.subject(pile, 'gets', 'get')} {_sequence(held)}")
        if not varied:
            return "; ".join(parts)
        nouns = listed(sorted({self.noun(slot).replace("pool", "card") + "s" for slot in varied}))
        return f"{'; '.join(parts)} (or the same with other {nouns})"

    def _is_plain(self, slot: Slot) -> bool:
        """Whether a slot is one card that has no bearing on any other."""
        held = any(slot in other.inside for other in self.slots)
        return self.exact and is_one_card(self.profiles, slot) and not held

    def _example(self, slot: Slot) -> list[Slot]:
        return [Slot(slot.share, 1, (u,)) for u in slot.units[::-1] if self.row[u] == slot.share]

    def stand_ins(self, slot: Slot) -> str:
        """The example's ranks, suits or cards for a slot."""
        units = (self.units[example.units[0]] for example in self._example(slot))
        return listed(f"the {self.unit_noun(unit).many}" for unit in units)

    def _holding(self, slot: Slot, pile: int) -> str:
        """What one pile gets of a slot."""
        each, noun, picks = self.profiles.taken(slot.share)[pile], self.noun(slot), slot.picks
        if len(slot.units) == 1:
            return self.some(self.units[slot.units[0]], each)
        if is_one_card(self.profiles, slot):
            return self.any_card(slot).counted(1)
        if noun in ("card", "pool"):
            copies = f", {number(each)} copies of each" * (each > 1)
            different = "different " * (picks > 1 and self.units[slot.units[0]].size > 1)
            one, many = self.cards(slot)
            return Noun(one, different + many).counted(picks) + copies
        other, which = self.which(slot)
        if noun == "rank" and each > 1:
            kind = f"{number(each)} of a kind"
            text = f"{number(picks)} sets of {kind}" if picks > 1 else kind
            text = Noun("pair", "pairs").counted(picks) if each == 2 else text
            return text + f" of {'another rank' if picks == 1 else 'other ranks'}" * other + which
        if picks == 1:
            return f"{CARD.counted(each)} of {'another' if other else 'one'} {noun}{which}"
        if each == 1 and not other:
            return f"{CARD.counted(picks)} of different {noun}s{which}"
        cards = CARD.counted(picks) if each == 1 else f"{CARD.counted(each)} each"
        return f"{cards} of {number(picks)} {'other' if other else 'different'} {noun}s{which}"


def _sequence(phrases: Sequence[str]) -> str:
    """A list whose items may hold `and` or `or` themselves."""
    tangled = any(word in phrase for phrase in phrases[:-1] for word in (" and ", " or ", ","))
    return ", plus ".join(phrases) if tangled else listed(phrases)
