"""Write a template as a case: a title, and a phrase for every factor."""

from collections import Counter
from collections.abc import Iterator, Sequence

from cardodds.cards.deck import members
from cardodds.engine.inspection import Array
from cardodds.explain.cases import Case, Factor
from cardodds.explain.formulas import ONE, Formula, choose, less, power, product, whole
from cardodds.explain.holdings import Holdings
from cardodds.explain.names import number
from cardodds.explain.profiles import Profiles, Unit
from cardodds.explain.runs import Run, run_of
from cardodds.explain.suiting import Odds, suits_of
from cardodds.explain.templates import MOST_LISTED, Slot, Template, is_one_card
from cardodds.prose import listed, plural

_EXAMPLES = 3
_TOLD_APART_BY = {"rank": "suits", "suit": "ranks", "card": "copies", "pool": "copies"}


def write(profiles: Profiles, template: Template, odds: Odds | None) -> Case:
    """With `odds`, only so many of each row's choices of suits pass."""
    return _Writer(profiles, template).case(odds)


class _Writer:
    """Where a method takes `role`, it says whether to tell what each unit is picked for.

    That is left out for sets of units that a later factor arranges.
    """

    def __init__(self, profiles: Profiles, template: Template) -> None:
        self.profiles = profiles
        self.scene = profiles.scene
        self.units = profiles.units
        self.deck = self.scene.game.deck
        self.template = template
        slots = template.slots or _loose_slots(profiles, template.rows)
        self.held = Holdings(profiles, slots, template.rows[0], exact=bool(template.slots))

    def case(self, odds: Odds | None) -> Case:
        template = self.template
        title = self.held.title() + self._remark(template.sets or template)
        burden = template.burden
        if odds:
            factors = list(self._choices())
            suits = suits_of(self.profiles, template.rows, odds, self._fillings(self.units))
            factors.append(suits.factor)
            title += suits.remark
            burden += suits.burden
        elif template.slots and template.without is None:
            # The plain case: each slot in turn picks its units, and then their cards.
            factors = [factor for slot in self.held.slots for factor in self._factors(slot)]
        else:
            factors = [*self._choices(), *self._cards_of_choices()]
        return Case(title, tuple(factors), burden=burden)

    def _remark(self, template: Template) -> str:
        """What the title must add, to be true of just these rows."""
        if template.run:
            verb = "making" if template.without is None else "not making"
            return f", {verb} {self._run_words(template.run)}"
        if template.without is not None:
            if self._are_runs(template.without):
                return ", not in a run"
            return ", with some exceptions"
        if template.slots and template is self.template:
            return ""
        if not template.slots and self._are_runs(template.rows):
            return ", in a run"
        return ", as counted below"

    def _are_runs(self, rows: Array) -> bool:
        return all(run_of(self.profiles, row) for row in rows)

    def _run_words(self, run: Run) -> str:
        words = f"a run of {number(run.length)}"
        if known := self.scene.known_in(run.zones):
            ranks = (self.deck.rank_name(self.deck.cards[card].rank) for card in known)
            words += f" with {' '.join(ranks)}"
        return words

    def _told_apart_by(self, unit: Unit) -> str:
        has_copies = any(self.deck.copies[card] > 1 for card in members(unit.cards))
        return "cards" if has_copies else _TOLD_APART_BY[unit.noun]

    def _factors(self, slot: Slot) -> Iterator[Factor]:
        if len(slot.units) == 1:
            yield from self._from_one_unit(slot)
        elif is_one_card(self.profiles, slot):
            yield self._one_card(slot)
        else:
            yield self._choice(slot, role=True)
            yield from self._cards_of_choice(slot)

    def _cards_of_choice(self, slot: Slot) -> Iterator[Factor]:
        """Once a slot's units are picked, the cards that each pile takes from them."""
        unit = self.units[slot.units[0]]
        if unit.size == 1:
            return
        words = f"of {plural(slot.picks, 'its', 'their')} {self._told_apart_by(unit)}"
        for pile, ways in self._filling(unit.size, slot.share):
            yield _choices_factor(power(ways, slot.picks), words + self.held.whose(pile))

    def _cards_of_choices(self) -> Iterator[Factor]:
        """Once all the units are picked, the cards that are taken from them and from any pools."""
        named = [unit for unit in self.units if unit.noun != "pool"]
        ways = self._fillings(named)
        if ways != ONE:
            yield _choices_factor(ways, f"of their {self._told_apart_by(named[0])}")
        for slot in self.held.slots:
            if self.held.is_pool(slot):
                yield from self._from_one_unit(slot)

    def _from_one_unit(self, slot: Slot) -> Iterator[Factor]:
        unit = self.units[slot.units[0]]
        left = unit.size
        for pile, count in enumerate(self.profiles.taken(slot.share)):
            if count:
                words = self._taking(unit, count, left) + self.held.whose(pile)
                yield Factor(choose(left, count), words)
                left -= count

    def _taking(self, unit: Unit, count: int, left: int) -> str:
        """The words for taking so many of the cards that are `left` of a unit."""
        noun = self.held.unit_noun(unit)
        if count == unit.size:
            return f"way to get {self.held.some(unit, count)}"
        if count == left:
            return f"way to get the last {noun.form(left)}"
        cards = noun.many
        # After a name of several words, "left" would be misread as a part of it.
        if left < self.deck.count(unit.cards) and " " not in cards:
            cards += " left"
        return cards if count == 1 else f"ways to pick {count} of the {left} {cards}"

    def _one_card(self, slot: Slot) -> Factor:
        cards = sum(self.units[unit].size for unit in slot.units)
        ruled_out = sum(other.picks * self.units[other.units[0]].size for other in slot.inside)
        size = cards - ruled_out
        pile = self.profiles.taken(slot.share).index(1)
        return Factor(whole(size), self.held.any_card(slot).form(size) + self.held.whose(pile))

    def _choice(self, slot: Slot, role: bool) -> Factor:
        """Which units fill the slot."""
        noun = self.held.noun(slot)
        if noun in ("card", "pool"):
            other = bool(slot.inside)
            words = self.held.cards(slot).form(slot.free)
        else:
            other, aside = self.held.range_of(slot)
            words = plural(slot.free, noun) + aside
        if other:
            words = f"other {words}"
        ways = choose(slot.free, slot.picks)
        if slot.picks > 1:
            words = f"{plural(int(ways.value), 'way')} to pick {slot.picks} {words}"
        if role:
            words += self._role(slot)
        return Factor(ways, words)

    def _role(self, slot: Slot) -> str:
        """What the slot's units are picked for."""
        if len(self.profiles.piles) > 1:
            return f" in place of {self.held.stand_ins(slot)}"
        (cards,) = self.profiles.taken(slot.share)
        if cards == 1:
            return ""
        if self.held.noun(slot) != "rank":
            return f" to have {cards} {plural(slot.picks, 'cards', 'cards each')}"
        if cards == 2:
            return f" for the {plural(slot.picks, 'pair')}"
        return f" for the {number(cards)} of a kind"

    def _choices(self) -> Iterator[Factor]:
        """The factors that choose the units, leaving their cards for later."""
        rows, sets = self.template.rows, self.template.sets
        if sets is None:
            yield from self._sets(self.template, role=True)
            return
        yield from self._sets(sets, role=False)
        uses = rows > 0
        arrangements = rows[(uses == uses[0]).all(axis=1)]  # Of the first row's set.
        examples = self._examples(arrangements, _EXAMPLES + 1, role=True)
        words = f"{plural(len(arrangements), 'way')} to arrange each set (like {examples})"
        yield Factor(whole(len(arrangements)), words)

    def _sets(self, template: Template, role: bool) -> Iterator[Factor]:
        if not template.slots:
            yield Factor(whole(len(template.rows)), self._listing(template, template.rows, role))
            return
        factors = [self._choice(slot, role) for slot in template.slots if len(slot.units) > 1]
        if template.without is None:
            yield from factors
            return
        every = product(factor.ways for factor in factors)
        words = " times ".join(factor.words for factor in factors)
        exceptions = self._exceptions(template, template.without, role)
        yield Factor(less(every, len(template.without)), f"{words}, less {exceptions}")

    def _exceptions(self, template: Template, rows: Array, role: bool) -> str:
        if len(rows) > 1:
            return f"the {len(rows):,} {self._listing(template, rows, role)}"
        if run := run_of(self.profiles, rows[0]):
            return f"the run {self._spell_run(run)}"
        return self._one_exception(rows[0], role)

    def _one_exception(self, row: Array, role: bool) -> str:
        """It follows `less`, where ranks that are run together, as in 43, would be a number."""
        spelled = self._spell(row, role)
        if spelled.isalnum() and "rank" in self.profiles.nouns_in(row[None]):
            return f"the {plural(len(spelled), 'rank')} {listed(spelled)}"
        return f"the one choice ({spelled})"

    def _listing(self, template: Template, rows: Array, role: bool) -> str:
        """The words after the number of rows, which are the template's own or its exceptions."""
        if len(rows) <= MOST_LISTED and self._are_runs(rows):
            return self._runs_listing(rows)
        varying = self.profiles.nouns_in(template.rows != template.rows[0])
        sets = f"sets of {varying[0]}s" if varying else "sets of ranks"
        if template.run:
            sets += f" that make {self._run_words(template.run)}"
        if len(rows) <= MOST_LISTED:
            return f"{sets} ({self._examples(rows, MOST_LISTED, role)})"
        return f"{sets}, counted one by one ({self._examples(rows, _EXAMPLES, role)})"

    def _runs_listing(self, rows: Array) -> str:
        """`runs of five ranks (A2345 up to TJQKA)`."""
        runs = sorted((run_of(self.profiles, row) for row in rows), key=lambda run: run[-1])
        lowest, highest = runs[0], runs[-1]
        none_is_skipped = highest[-1] - lowest[-1] == len(runs) - 1
        if len(runs) > _EXAMPLES and none_is_skipped:
            which = f"{self._spell_run(lowest)} up to {self._spell_run(highest)}"
        else:
            which = ", ".join(map(self._spell_run, runs))
        return f"runs of {number(len(lowest))} ranks ({which})"

    def _spell_run(self, run: Sequence[int]) -> str:
        return "".join(map(self.deck.rank_name, run))

    def _examples(self, rows: Array, most: int, role: bool) -> str:
        shown = [self._spell(row, role) for row in rows[:most]]
        if len(rows) > most:
            shown.append("...")
        separator = "; " if role and len(self.held.piles) > 1 else ", "
        return separator.join(shown)

    def _spell(self, row: Array, role: bool) -> str:
        """`AK9`, or with several piles `AK for hero and A94 for the flop`."""
        if not role or len(self.held.piles) == 1:
            return self._spell_pile(row, 0)
        return listed(
            f"{self._spell_pile(row, pile) or 'none'} for {name}"
            for pile, name in enumerate(self.held.piles)
        )

    def _spell_pile(self, row: Array, pile: int) -> str:
        """Pools are left aside."""
        held: Counter[Unit] = Counter()
        for unit, share in zip(reversed(self.units), row[::-1], strict=True):
            count = self.profiles.taken(share)[pile]
            if count and unit.noun != "pool":
                held[unit] = count
        if all(unit.noun == "rank" for unit in held):
            return "".join(self.deck.rank_name(unit.which) * n for unit, n in held.most_common())
        single_cards = all(unit.noun == "card" and n == 1 for unit, n in held.items())
        separator = " " if single_cards else " + "
        parts = (self.held.some(unit, n).removeprefix("the ") for unit, n in held.items())
        return separator.join(parts)

    def _filling(self, size: int, share: int) -> Iterator[tuple[int, Formula]]:
        """For each pile in turn, the ways to take its part of a share."""
        for pile, count in enumerate(self.profiles.taken(share)):
            if count:
                yield pile, choose(size, count)
                size -= count

    def _fillings(self, units: Sequence[Unit]) -> Formula:
        """The ways to take any one row's shares of these units."""
        held = zip(self.units, self.template.rows[0].tolist(), strict=True)
        takes = [(share, unit.size) for unit, share in held if unit.size > 1 and unit in units]
        repeats: Counter[Formula] = Counter()
        for share, size in sorted(takes, reverse=True):
            repeats.update(ways for _, ways in self._filling(size, share))
        return product(power(ways, times) for ways, times in repeats.items())


def _choices_factor(ways: Formula, words: str) -> Factor:
    return Factor(ways, f"{plural(int(ways.value), 'choice')} {words}")


def _loose_slots(profiles: Profiles, rows: Array) -> tuple[Slot, ...]:
    """Slots that hold the rows and more, to give a list a title."""
    first = rows[0].tolist()
    nouns = [unit.noun for unit in profiles.units]
    is_fixed = (rows == rows[0]).all(axis=0).tolist()
    fixed = [unit for unit, share in enumerate(first) if share and is_fixed[unit]]
    varying = [unit for unit in range(len(first)) if not is_fixed[unit]]
    slots = [Slot(first[unit], picks=1, units=(unit,)) for unit in fixed]
    picks = Counter((first[unit], nouns[unit]) for unit in varying if first[unit])
    for (share, noun), count in sorted(picks.items(), reverse=True):
        alike = tuple(unit for unit in varying if nouns[unit] == noun)
        slots.append(Slot(share, count, alike))
    return tuple(slots)
