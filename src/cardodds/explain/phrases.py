"""Write a template as a case: a title, and a phrase for every factor."""

from collections import Counter
from collections.abc import Iterator, Sequence

from cardodds.cards.deck import members
from cardodds.engine.inspection import Array
from cardodds.explain import formulas, names
from cardodds.explain.cases import Case, Factor
from cardodds.explain.holdings import Holdings
from cardodds.explain.names import number
from cardodds.explain.profiles import Profiles, Unit
from cardodds.explain.runs import run_of
from cardodds.explain.suiting import suits_of
from cardodds.explain.templates import MOST_LISTED, Slot, Template, is_one_card

_EXAMPLES = 3


def write(profiles: Profiles, template: Template, part: tuple[int, int] | None) -> Case:
    """With a `part`, only so many of so many choices of suits pass for each row."""
    return _Writer(profiles, template).case(part)


class _Writer:
    def __init__(self, profiles: Profiles, template: Template) -> None:
        self.profiles, self.scene, self.units = profiles, profiles.scene, profiles.units
        self.deck, self.template = self.scene.game.deck, template
        slots = template.slots or _loose_slots(profiles, template.rows)
        self.held = Holdings(profiles, slots, template.rows[0], exact=bool(template.slots))

    def case(self, part: tuple[int, int] | None) -> Case:
        template, held = self.template, self.held
        title, burden = held.title() + self._remark(template.sets or template), template.burden
        if template.slots and template.without is None and not part:
            factors = [factor for slot in held.slots for factor in self._factors(slot)]
            return Case(title, tuple(factors), burden=burden)
        factors = list(self._choices())
        if part:
            suits = suits_of(self.profiles, template.rows, *part, self._fillings(self.units))
            return Case(
                title + suits.remark, (*factors, suits.factor), burden=burden + suits.burden
            )
        named = [unit for unit in self.units if unit.noun != "pool"]
        if (every := self._fillings(named)) != "1":
            factors.append(_ways(every, f"of their {self._within(named[0])}"))
        factors += (f for slot in held.slots if held.is_pool(slot) for f in self._named(slot))
        return Case(title, tuple(factors), burden=burden)

    def _remark(self, template: Template) -> str:
        """What the title must add, to be true of just these rows."""
        if template.run:
            verb = "not making" if template.without is not None else "making"
            return f", {verb} {self._run_words(template)}"
        if template.without is not None:
            runs = all(run_of(self.profiles, row) for row in template.without)
            return ", not in a run" if runs else ", with some exceptions"
        if template.slots and template is self.template:
            return ""
        if not template.slots and all(run_of(self.profiles, row) for row in template.rows):
            return ", in a run"
        return ", as counted below"

    def _run_words(self, template: Template) -> str:
        known = self.scene.known_in(template.run_zones)
        ranks = " ".join(self.deck.rank_name(self.deck.cards[card].rank) for card in known)
        return f"a run of {number(template.run)}" + f" with {ranks}" * bool(known)

    def _within(self, unit: Unit) -> str:
        """What tells the cards of a unit apart."""
        plain = max(self.deck.copies[card] for card in members(unit.cards)) == 1
        return {"rank": "suits", "suit": "ranks"}.get(unit.noun, "copies") if plain else "cards"

    def _factors(self, slot: Slot) -> Iterator[Factor]:
        unit = self.units[slot.units[0]]
        if len(slot.units) == 1:
            yield from self._named(slot)
        elif is_one_card(self.profiles, slot):
            yield self._one_card(slot)
        else:
            yield self._choice(slot)
            whose = f"of {'its' if slot.picks == 1 else 'their'} {self._within(unit)}"
            for pile, formula in self._filling(unit.size, slot.share) if unit.size > 1 else ():
                yield _ways(formulas.power(formula, slot.picks), whose + self.held.whose(pile))

    def _named(self, slot: Slot) -> Iterator[Factor]:
        unit, held = self.units[slot.units[0]], self.held
        size, noun = unit.size, held.unit_noun(unit)
        for pile, count in enumerate(self.profiles.taken(slot.share)):
            left = " left" * (size < self.deck.count(unit.cards) and " " not in noun.many)
            if count == size > 0:
                whole = held.some(unit, count) if size == unit.size else f"the last {noun.many}"
                whole = f"the last {noun.one}" if size == 1 < unit.size else whole
                yield Factor(formulas.choose(size, count), f"way to get {whole}{held.whose(pile)}")
            elif count == 1:
                yield Factor(str(size), f"{noun.many}{left}{held.whose(pile)}")
            elif count:
                words = f"ways to pick {count} of the {size} {noun.many}{left}{held.whose(pile)}"
                yield Factor(formulas.choose(size, count), words)
            size -= count

    def _one_card(self, slot: Slot) -> Factor:
        size = sum(self.units[unit].size for unit in slot.units)
        size -= sum(other.picks * self.units[other.units[0]].size for other in slot.inside)
        whose = self.held.whose(self.profiles.taken(slot.share).index(1))
        return Factor(str(size), self.held.any_card(slot)[size != 1] + whose)

    def _choice(self, slot: Slot, role: bool = True) -> Factor:
        """Which units fill the slot, and with `role`, for what."""
        formula, noun = formulas.choose(slot.free, slot.picks), self.held.noun(slot)
        taken, several = self.profiles.taken(slot.share), slot.picks > 1
        if noun in ("card", "pool"):
            other, units = bool(slot.inside), self.held.cards(slot)[slot.free > 1]
        else:
            other, which = self.held.which(slot)
            units = noun + "s" * (slot.free > 1) + which
        units = "other " * other + units
        if several:
            units = f"way{'s' * (slot.free > slot.picks)} to pick {slot.picks} {units}"
        if role and len(taken) > 1:
            return Factor(formula, f"{units} in place of {self.held.stand_ins(slot)}")
        if not role or taken[0] == 1:
            return Factor(formula, units)
        if noun != "rank":
            return Factor(formula, f"{units} to have {taken[0]} cards{' each' * several}")
        group = f"pair{'s' * several}" if taken[0] == 2 else f"{number(taken[0])} of a kind"
        return Factor(formula, f"{units} for the {group}")

    def _choices(self) -> Iterator[Factor]:
        """The factors that choose the units, leaving their cards for later."""
        rows, sets = self.template.rows, self.template.sets
        if sets is None:
            yield from self._sets(self.template, role=True)
            return
        yield from self._sets(sets, role=False)
        alike = rows[((rows > 0) == (rows[0] > 0)).all(axis=1)]
        words = f"to arrange each set (like {self._examples(alike, _EXAMPLES + 1, True)})"
        yield Factor(str(len(alike)), f"way{'s' * (len(alike) > 1)} {words}")

    def _sets(self, template: Template, role: bool) -> Iterator[Factor]:
        rows, without = template.rows, template.without
        chosen = [slot for slot in template.slots if len(slot.units) > 1]
        sets = f"sets of {next(iter(self.profiles.nouns_in(rows != rows[0])), 'rank')}s"
        if not template.slots:
            yield Factor(str(len(rows)), self._listing(template, rows, sets, role))
        elif without is None:
            yield from (self._choice(slot, role) for slot in chosen)
        else:
            factors = [self._choice(slot, role) for slot in chosen]
            every = formulas.product(factor.formula for factor in factors)
            words = " times ".join(factor.words for factor in factors)
            less = f"the {len(without):,} {self._listing(template, without, sets, role)}"
            if len(without) == 1:
                run = "".join(map(self.deck.rank_name, run_of(self.profiles, without[0])))
                less = f"the run {run}" if run else self._spell(without[0], role)
            yield Factor(f"({every} - {len(without)})", f"{words}, less {less}")

    def _listing(self, template: Template, rows: Array, sets: str, role: bool) -> str:
        runs = [run_of(self.profiles, row) for row in rows[: MOST_LISTED + 1]]
        if len(rows) <= MOST_LISTED and all(runs):
            runs.sort(key=lambda run: run[-1])
            spelled = ["".join(map(self.deck.rank_name, run)) for run in runs]
            if len(runs) > _EXAMPLES and runs[-1][-1] - runs[0][-1] == len(runs) - 1:
                spelled = [f"{spelled[0]} up to {spelled[-1]}"]
            return f"runs of {number(len(runs[0]))} ranks ({', '.join(spelled)})"
        if template.run:
            sets += f" that make {self._run_words(template)}"
        if len(rows) <= MOST_LISTED:
            return f"{sets} ({self._examples(rows, MOST_LISTED, role)})"
        return f"{sets}, counted one by one ({self._examples(rows, _EXAMPLES, role)})"

    def _examples(self, rows: Array, most: int, role: bool) -> str:
        shown = [self._spell(row, role) for row in rows[:most]] + ["..."] * (len(rows) > most)
        return ("; " if role and len(self.held.piles) > 1 else ", ").join(shown)

    def _spell(self, row: Array, role: bool) -> str:
        """`AK9`, or with several piles `hero AK and the flop A94`. Pools are left aside."""
        parts = []
        piles = self.held.piles if role else self.held.piles[:1]
        for p, pile in enumerate(piles):
            held = [(self.profiles.taken(s)[p], u) for u, s in zip(self.units, row, strict=True)]
            held = [(n, u) for n, u in reversed(held) if n and u.noun != "pool"]
            if all(unit.noun == "rank" for _, unit in held):
                held.sort(key=lambda each: -each[0])
                text = "".join(self.deck.rank_name(unit.which) * n for n, unit in held)
            else:
                join = " " if all(unit.noun == "card" and n == 1 for n, unit in held) else " + "
                text = join.join(self.held.some(u, n).removeprefix("the ") for n, u in held)
            parts.append(f"{text or 'none'} for {pile}" if len(piles) > 1 else text)
        return names.listed(parts)

    def _filling(self, size: int, share: int) -> Iterator[tuple[int, str]]:
        """For each pile in turn, the ways to take its part of a share."""
        for pile, count in enumerate(self.profiles.taken(share)):
            if count:
                yield pile, formulas.choose(size, count)
                size -= count

    def _fillings(self, units: Sequence[Unit]) -> str:
        """The ways to take any one row's shares of these units."""
        held = zip(self.units, self.template.rows[0].tolist(), strict=True)
        shares = sorted(((s, u.size) for u, s in held if u.size > 1 and u in units), reverse=True)
        ways = Counter(way for share, size in shares for _, way in self._filling(size, share))
        return formulas.product(formulas.power(way, times) for way, times in ways.items())


def _ways(formula: str, words: str) -> Factor:
    return Factor(formula, f"choice{'s' * (formulas.evaluate(formula) != 1)} {words}")


def _loose_slots(profiles: Profiles, rows: Array) -> tuple[Slot, ...]:
    """Slots that hold the rows and more, to give a list a title."""
    units, first = profiles.units, rows[0].tolist()
    always = (rows == rows[0]).all(axis=0).tolist()
    slots = [Slot(share, 1, (u,)) for u, share in enumerate(first) if share and always[u]]
    free = [u for u, same in enumerate(always) if not same]
    counts = Counter((first[u], units[u].noun) for u in free if first[u])
    for (share, noun), count in sorted(counts.items(), reverse=True):
        slots.append(Slot(share, count, tuple(u for u in free if units[u].noun == noun)))
    return tuple(slots)
