"""Write a template as a case: a title, and a phrase for every factor."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from cardodds.cards.deck import members
from cardodds.engine.graph import Array
from cardodds.working import formulas, names
from cardodds.working.cases import Case, Factor
from cardodds.working.names import CARD, Noun, listed, number
from cardodds.working.profiles import Profiles, Unit
from cardodds.working.suiting import suits_factor
from cardodds.working.templates import MOST_LISTED, Slot, Template, is_one_card, run_of

_EXAMPLES = 3


class Writer:
    def __init__(self, profiles: Profiles) -> None:
        self.profiles, self.scene, self.units = profiles, profiles.scene, profiles.units
        self.deck = self.scene.game.deck
        self.piles = [names.open_pile_name(self.scene, pile.zones) for pile in profiles.piles]

    def case(self, template: Template, part: tuple[int, int] | None) -> Case:
        """With a `part`, only so many of so many choices of suits pass for each row."""
        plain = bool(template.slots) and not template.orders
        slots = template.slots if plain else self._loose_slots(template.rows)
        slots = tuple(sorted(slots, key=lambda slot: self._is_pool(slot) * self._size(slot)))
        title, burden = self._title(slots, plain), template.burden
        if plain and template.without is None and not part:
            factors = [factor for slot in slots for factor in self._factors(slot, slots)]
            return Case(title, tuple(factors), burden=burden)
        factors = list(self._choices(template, slots))
        if part:
            every = self._fillings(template.rows[0], self.units)
            suits, more = suits_factor(self.profiles, template.rows, *part, every)
            title += f", with {suits.words.partition(' with ')[2]}" * (
                suits.formula.isdigit() and " with " in suits.words
            )
            return Case(title, (*factors, suits), burden=burden + more)
        named = [unit for unit in self.units if unit.noun != "pool"]
        if (every := self._fillings(template.rows[0], named)) != "1":
            factors.append(Factor(every, f"choices of their {self._within(named[0])}"))
        factors += (f for slot in slots if self._is_pool(slot) for f in self._named(slot))
        return Case(title, tuple(factors), burden=burden)

    def spell(self, row: Array) -> str:
        """`A K 9`, or with several piles `hero A K / the flop A 9 4`. Pools are left aside."""
        if run := run_of(self.profiles, row):
            return "".join(map(self.deck.rank_name, run))
        parts = []
        for p, pile in enumerate(self.piles):
            held = [(self.profiles.taken(s)[p], u) for u, s in zip(self.units, row, strict=True)]
            held = [(n, u) for n, u in reversed(held) if n and u.noun != "pool"]
            if all(unit.noun == "rank" for _, unit in held):
                held.sort(key=lambda each: -each[0])
                text = "".join(self.deck.rank_name(unit.which) * n for n, unit in held)
            else:
                text = " + ".join(self._some(unit, n).removeprefix("the ") for n, unit in held)
            parts.append(f"{pile} {text or 'none'}" if len(self.piles) > 1 else text)
        return " / ".join(parts)

    def _loose_slots(self, rows: Array) -> tuple[Slot, ...]:
        """Slots that hold the rows and more, to give a list a title."""
        always = (rows == rows[0]).all(axis=0)
        slots = [Slot(int(rows[0, u]), 1, (u,)) for u in np.flatnonzero(always & (rows[0] > 0))]
        free = np.flatnonzero(~always).tolist()
        counts = Counter((int(rows[0, u]), self.units[u].noun) for u in free if rows[0, u])
        for (share, noun), count in sorted(counts.items(), reverse=True):
            slots.append(Slot(share, count, tuple(u for u in free if self.units[u].noun == noun)))
        return tuple(slots)

    def _is_pool(self, slot: Slot) -> bool:
        return len(slot.units) == 1 and self.units[slot.units[0]].noun == "pool"

    def _size(self, slot: Slot) -> int:
        return self.units[slot.units[0]].size

    def _noun(self, slot: Slot) -> str:
        nouns = {self.units[unit].noun for unit in slot.units}
        return nouns.pop() if len(nouns) == 1 else "pool"

    def _cards(self, slot: Slot) -> Noun:
        return names.cards_noun(self.scene, sum(self.units[unit].cards for unit in slot.units))

    def _within(self, unit: Unit) -> str:
        """What tells the cards of a unit apart."""
        plain = max(self.deck.copies[card] for card in members(unit.cards)) == 1
        return {"rank": "suits", "suit": "ranks"}.get(unit.noun, "copies") if plain else "cards"

    def _unit_noun(self, unit: Unit) -> Noun:
        if unit.noun == "card":
            name = self.deck.cards[unit.which].name
            return Noun(f"copy of {name}", f"copies of {name}")
        return names.cards_noun(self.scene, unit.cards)

    def _some(self, unit: Unit, count: int) -> str:
        """`two aces`, `the Qs and Qc`."""
        left = list(members(unit.cards & self.scene.left))[::-1]
        noun = self._unit_noun(unit)
        if count == unit.size == len(left) and (count == 1 or noun.many.startswith("cards from")):
            return f"the {listed(self.deck.cards[card].name for card in left)}"
        return noun.counted(count)

    def _for(self, pile: int) -> str:
        return f" for {self.piles[pile]}" * (len(self.piles) > 1)

    def _title(self, slots: Sequence[Slot], qualified: bool) -> str:
        if len(self.piles) == 1 or all(len(slot.units) == 1 for slot in slots):
            parts = []
            for p, pile in enumerate(self.piles):
                held = [s for s in slots if self.profiles.taken(s.share)[p]]
                phrases = [self._holding(slot, p, slots, qualified) for slot in held]
                parts.append(f"{pile} gets {_sequence(phrases)}")
            return "; ".join(parts)
        return "; ".join(self._sharing(slot, slots, qualified) for slot in slots)

    def _holding(self, slot: Slot, pile: int, slots: Sequence[Slot], qualified: bool) -> str:
        """What one pile gets of a slot."""
        each, noun = self.profiles.taken(slot.share)[pile], self._noun(slot)
        if len(slot.units) == 1:
            return self._some(self.units[slot.units[0]], each)
        if noun in ("card", "pool"):
            copies = f", {number(each)} copies of each" * (each > 1)
            different = "different " * (slot.count > 1 and self._size(slot) > 1)
            one, many = self._cards(slot)
            return Noun(one, different + many).counted(slot.count) + copies
        other, which = self._which(slot, slots) if qualified else (slot != slots[0], "")
        if noun == "rank" and each > 1:
            group = "pair" if each == 2 else f"{number(each)} of a kind"
            if each == 2:
                text = Noun("pair", "pairs").counted(slot.count)
            else:
                text = group if slot.count == 1 else f"{number(slot.count)} sets of {group}"
            ranks = f" of {'another rank' if slot.count == 1 else 'other ranks'}"
            return text + ranks * other + which
        if slot.count == 1:
            return f"{CARD.counted(each)} of {'another' if other else 'one'} {noun}{which}"
        kinds = f"{number(slot.count)} {'other' if other else 'different'} {noun}s{which}"
        return f"{number(each)} card{'s' * (each > 1)} each of {kinds}"

    def _sharing(self, slot: Slot, slots: Sequence[Slot], qualified: bool) -> str:
        """How a slot is shared out among the piles."""
        taken = self.profiles.taken(slot.share)
        if len(slot.units) == 1:
            unit = self.units[slot.units[0]]
            return listed(self._some(unit, n) + self._for(p) for p, n in enumerate(taken) if n)
        other, which = self._which(slot, slots) if qualified else (slot != slots[0], "")
        noun = self._noun(slot)
        if noun in ("card", "pool"):
            return f"{self._cards(slot).counted(slot.count)}: {self._share(slot)}"
        if slot.count == 1:
            return f"{'another' if other else 'one'} {noun}{which} gives {self._share(slot)}"
        units = f"{number(slot.count)} {'other ' * other}{noun}s{which}"
        return f"{units} each give {self._share(slot)}"

    def _share(self, slot: Slot) -> str:
        taken = enumerate(self.profiles.taken(slot.share))
        return listed(f"{CARD.counted(n)} to {self.piles[p]}" for p, n in taken if n)

    def _which(self, slot: Slot, slots: Sequence[Slot]) -> tuple[bool, str]:
        """Whether the slot's ranks or suits are `other` ones, and which they may be."""
        noun, cards = self._noun(slot), sum(self.units[unit].cards for unit in slot.units)
        named = sum(self.units[s.units[0]].cards for s in slots if len(s.units) == 1)
        groups = self.deck.of_rank if noun == "rank" else self.deck.of_suit
        every = [i for i, group in enumerate(groups) if group & self.scene.left]
        mine = [i for i in every if groups[i] & cards]
        if all(i in mine or not groups[i] & self.scene.left & ~named for i in every):
            return bool(slot.inside) or len(mine) < len(every), ""
        if noun == "rank":
            return bool(slot.inside), f" {names.which_ranks(self.deck, mine, every)}"
        return bool(slot.inside), f" from {listed(self.deck.suits[suit] for suit in mine)}"

    def _factors(self, slot: Slot, slots: Sequence[Slot]) -> Iterator[Factor]:
        if len(slot.units) == 1:
            yield from self._named(slot)
        elif is_one_card(self.profiles, slot):
            yield self._one_card(slot, slots)
        else:
            yield self._choice(slot, slots)
            unit = self.units[slot.units[0]]
            if unit.size > 1:
                ways = formulas.power(self._filling(unit.size, slot.share), slot.count)
                whose = "its" if slot.count == 1 else "their"
                yield Factor(ways, f"choices of {whose} {self._within(unit)}")

    def _named(self, slot: Slot) -> Iterator[Factor]:
        unit = self.units[slot.units[0]]
        size, noun = unit.size, self._unit_noun(unit)
        for pile, count in enumerate(self.profiles.taken(slot.share)):
            left = " left" * (size < self.deck.count(unit.cards) and " " not in noun.many)
            if count == size > 0:
                whole = self._some(unit, count) if size == unit.size else f"the last {noun.many}"
                yield Factor(formulas.choose(size, count), f"way to get {whole}{self._for(pile)}")
            elif count == 1:
                yield Factor(str(size), f"{noun.many}{left}{self._for(pile)}")
            elif count:
                words = f"ways to pick {count} of the {size} {noun.many}{left}{self._for(pile)}"
                yield Factor(formulas.choose(size, count), words)
            size -= count

    def _one_card(self, slot: Slot, slots: Sequence[Slot]) -> Factor:
        size = sum(self.units[unit].size for unit in slot.units)
        size -= sum(other.count * self._size(other) for other in slot.inside)
        pile, noun = self._for(self.profiles.taken(slot.share).index(1)), self._noun(slot)
        if noun in ("card", "pool"):
            return Factor(str(size), "other " * bool(slot.inside) + self._cards(slot).many + pile)
        other, which = self._which(slot, slots)
        return Factor(str(size), f"cards of {'another' if other else 'a'} {noun}{which}{pile}")

    def _choice(self, slot: Slot, slots: Sequence[Slot]) -> Factor:
        """Which units fill the slot."""
        formula, noun = formulas.choose(slot.free, slot.count), self._noun(slot)
        taken, several = self.profiles.taken(slot.share), slot.count > 1
        if noun in ("card", "pool"):
            other, units = bool(slot.inside), self._cards(slot).many
        else:
            other, which = self._which(slot, slots)
            units = f"{noun}s{which}"
        units = f"ways to pick {slot.count} " * several + "other " * other + units
        if len(taken) > 1:
            return Factor(formula, f"{units} to {'each ' * several}give {self._share(slot)}")
        if taken[0] == 1:
            return Factor(formula, units)
        if noun != "rank":
            return Factor(formula, f"{units} to have {taken[0]} cards{' each' * several}")
        group = f"pair{'s' * several}" if taken[0] == 2 else f"{number(taken[0])} of a kind"
        return Factor(formula, f"{units} for the {group}")

    def _choices(self, template: Template, slots: Sequence[Slot]) -> Iterator[Factor]:
        """The factors that choose the units, leaving their cards for later."""
        rows, without = template.rows, template.without
        chosen = [slot for slot in slots if len(slot.units) > 1]
        sets = f"sets of {self._noun(chosen[0])}s" if chosen else ""
        if template.orders:
            (slot,) = template.slots
            noun, (_, which) = self._noun(slot), self._which(slot, ())
            words = f"ways to pick {slot.count} {noun}s{which * (noun != 'card')}"
            yield Factor(formulas.choose(slot.free, slot.count), words)
            alike = rows[((rows > 0) == (rows[0] > 0)).all(axis=1)]
            words = f"of their arrangements that pass ({'as in ' + self._examples(alike, 4)})"
            yield Factor(str(template.orders), words)
        elif not template.slots:
            yield Factor(str(len(rows)), self._listing(rows, sets))
        elif without is None:
            yield from (self._choice(slot, slots) for slot in chosen)
        else:
            factors = [self._choice(slot, slots) for slot in chosen]
            every = formulas.product(factor.formula for factor in factors)
            words = factors[0].words if len(factors) == 1 else f"such {sets}"
            less = f"the {len(without)} {self._listing(without, sets)}"
            less = self.spell(without[0]) if len(without) == 1 else less
            yield Factor(f"({every} - {len(without)})", f"{words}, less {less}")

    def _listing(self, rows: Array, sets: str) -> str:
        if len(rows) > MOST_LISTED:
            return f"{sets}, counted one by one ({self._examples(rows, _EXAMPLES)})"
        runs = [run_of(self.profiles, row) for row in rows]
        if not all(runs):
            return f"{sets} ({self._examples(rows, MOST_LISTED)})"
        runs.sort(key=lambda run: run[-1])
        spelled = ["".join(map(self.deck.rank_name, run)) for run in runs]
        if len(runs) > _EXAMPLES and runs[-1][-1] - runs[0][-1] == len(runs) - 1:
            spelled = [f"{spelled[0]} up to {spelled[-1]}"]
        return f"runs of {number(len(runs[0]))} ranks ({', '.join(spelled)})"

    def _examples(self, rows: Array, most: int) -> str:
        shown = [self.spell(row) for row in rows[:most]] + ["..."] * (len(rows) > most)
        return (", " if len(self.piles) == 1 else "; ").join(shown)

    def _filling(self, size: int, share: int) -> str:
        parts = []
        for count in filter(None, self.profiles.taken(share)):
            parts.append(formulas.choose(size, count))
            size -= count
        return formulas.product(parts)

    def _fillings(self, row: Array, units: Sequence[Unit]) -> str:
        """The ways to take the row's shares of these units."""
        held = zip(self.units, row.tolist(), strict=True)
        shares = Counter((s, u.size) for u, s in held if s and u.size > 1 and u in units)
        return formulas.product(
            formulas.power(self._filling(size, share), times)
            for (share, size), times in sorted(shares.items(), reverse=True)
        )


def _sequence(phrases: Sequence[str]) -> str:
    """A list whose items may hold `and` or `or` themselves."""
    tangled = any(word in phrase for phrase in phrases[:-1] for word in (" and ", " or ", ","))
    return ", plus ".join(phrases) if tangled else listed(phrases)
