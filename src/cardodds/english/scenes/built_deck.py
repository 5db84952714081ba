"""A trading-card deck, described in the question or loaded from a list."""

from dataclasses import replace
from itertools import combinations
from typing import Any

from cardodds.english.kinds import named, of_either
from cardodds.english.lexicon import DATA
from cardodds.english.meaning import (
    AN,
    EACH,
    EITHER,
    NONE,
    Amount,
    Count,
    Fact,
    Kind,
    Outcome,
    Said,
    Unclear,
    Word,
)
from cardodds.english.scenes.cards_seen import CardsSeen
from cardodds.english.scenes.deck_checks import check_apart, check_one_time
from cardodds.english.scenes.views import Subject, View
from cardodds.prose import counted, listed

_WHOLE_DECKS = (40, 60, 99, 100)
_IN_HAND = ("dealt", "draw", "keep", "see", "start", "get", "hit")
_COPY = ("copy",)
_NONLAND = ("nonland",)


class BuiltDeck(CardsSeen):
    need: Kind | None = None
    """The cards whose number is asked for."""

    def arrange(self) -> None:
        for key in ("from_deck", "first", "subject"):
            self.take(key)
        usual = "pokemon" if "prizes" in self.meaning.setting else None
        self.format = self.take("format", usual)
        rules = DATA["formats"].get(self.format, {})
        is_given = self.take("hand_is_given")
        if not is_given and not any(fact.verb == "keep" for fact in self.meaning.known):
            check_one_time(self.meaning)
        deck = self._loaded() if self.game.deck.cards else self._described(rules)
        self.opening = f"{deck}, {self.deal(rules)}"
        for fact in self.meaning.asked:
            self._count_all(fact)
        if self.take("stuck") and not self._is_about_the_next_one():
            raise Unclear("Say what is left in the deck, and ask about the cards still to come.")
        if self.is_kept and not (self.has_draws or is_given):
            raise Unclear("By which turn, after the hand that you keep?")
        if self.is_kept and self.has_draws and self.size not in _WHOLE_DECKS:
            raise Unclear("With a hand that you keep, describe the whole deck, and not the rest.")

    def _count_all(self, fact: Fact) -> None:
        """All the Bolts, where there are too few for every card to be one."""
        match fact.what:
            case Count(of=Kind() as kind, amount=amount) as count if kind in self.meaning.stock:
                copies = self.meaning.stock[kind]
                if amount is None and copies < self.seen:
                    fact.what = replace(count, amount=Amount(copies, copies))
                elif amount and count.is_whole_kind and amount.least not in (copies, self.seen):
                    raise Unclear(f"The deck has {copies}. Which {amount.least} do you mean?", fact)
            case Count(of=kind, amount=Amount(least=0)) if kind == self.need:
                raise Unclear(
                    "More of them makes that less likely. Ask for at least so many.", fact
                )

    def _is_about_the_next_one(self) -> bool:
        """Whether the cards that are already out can make no difference."""
        amounts = [getattr(fact.what, "amount", None) for fact in self.meaning.asked]
        is_midgame = not self.is_by_turn and self.size not in _WHOLE_DECKS
        return is_midgame and all(amount in (AN, Amount(1), NONE) for amount in amounts)

    def _loaded(self) -> str:
        size = self.game.deck.size
        if self.meaning.stock or self.take("deck", size) != size:
            raise Unclear("--deck already gives the deck, so the question cannot describe another.")
        need = self.meaning.setting.get("need")
        for fact in self.meaning.asked:
            if missing := set(self._members(fact, need)) - set(self.game.sets):
                hint = f'Say which cards that is, with --set "{min(missing)} = ...".'
                raise Unclear(f"The deck has no {min(missing)}. {hint}", fact)
        self.size = size
        if need:
            self._describe_the_list(need)
            return self._described({"deck": size})
        return f"with this deck of {size} cards"

    def _describe_the_list(self, need: Kind) -> None:
        """To vary one kind of card, the list is counted up as the piles that are asked about."""
        kinds = {need, *(f.what.of for f in self.meaning.asked if isinstance(f.what, Count))}
        names = sorted({name for kind in kinds if isinstance(kind, Kind) for name in kind.members})
        piles = {name: self.game.sets.get(name, 0) for name in names}
        if self.game.dead or any(one & other for one, other in combinations(piles.values(), 2)):
            raise Unclear("To vary a number of cards, no card may be dead or counted twice.")
        for name in piles.keys() - need.members:
            copies = enumerate(self.game.deck.copies)
            self.meaning.stock[named(name)] = sum(n for at, n in copies if piles[name] >> at & 1)
        self.options["sets"] = ()

    def _described(self, rules: dict[str, Any]) -> str:
        self._take_stock()
        self._ask_of_each()
        self._name_the_copies()
        stock = self.meaning.stock
        need = self.take("need")
        self.size = self.take("deck", rules.get("deck")) or self.take("small_deck")
        has_the_rest = _lists_the_rest(stock)
        if self.take("is_listed") and not rules and named("land") not in stock:
            has_the_rest = len(stock) > 1
        adds_up = len(stock) > 1 and sum(stock.values()) in _WHOLE_DECKS
        if self.size is None and (has_the_rest or adds_up):
            self.size = sum(stock.values())
        asked_about = {
            member for fact in self.meaning.asked for member in self._members(fact, need)
        }
        if self.size and asked_about == {"nonland"} and stock.keys() == {named("land")}:
            stock[named("nonland")] = self.size - stock[named("land")]
        unknown = asked_about - {kind.formal for kind in (*stock, *filter(None, [need]))}
        if unknown or not self.size:
            many = listed(named(name).many for name in sorted(unknown))
            if not unknown:
                raise Unclear("How many cards are in the deck?")
            raise Unclear(f"How many {many}{'' if self.size else ', in a deck of what size'}?")
        check_apart(asked_about, {kind.formal for kind in stock}, self.take("within", set()))
        if len(asked_about) > 1:
            self.remarks.append("no card is taken to be of two of these kinds")
        if sum(stock.values()) > self.size:
            raise Unclear(f"That is {sum(stock.values())} cards, in a deck of {self.size}.")
        piles = {kind.formal: str(n) for kind, n in stock.items() if kind.formal != "other"}
        said = [
            counted(n, kind.one, kind.many) for kind, n in stock.items() if kind.formal in piles
        ]
        if need:
            if need in stock:
                raise Unclear(f"To ask how many {need.many} you need, leave their number out.")
            piles[need.formal] = f"1..{self.size - sum(stock.values())}"
            self.need = need
        self.options["deck"] = ", ".join(f"{name}={copies}" for name, copies in piles.items())
        self.options["deck_size"] = self.size
        return f"in a deck of {self.size} cards" + (f" with {listed(said)}" if said else "")

    def _take_stock(self) -> None:
        """What is known of such a deck is what it is built of."""
        stock = self.meaning.stock
        kept = [fact for fact in self.meaning.known if fact.verb == "keep"]
        described = [fact for fact in self.meaning.known if fact not in kept]
        for fact in _with_each_counted(self._without_the_pieces(described)):
            count = self._with_its_kind(fact.what)
            is_plain = not self._is_drawn(fact) and not fact.denied and fact.joiner != "OR"
            if not (is_plain and isinstance(count, Count) and isinstance(count.of, Kind)):
                raise Unclear("Say what the deck holds, and then what you hope to draw.", fact)
            if (
                not count.amount
                or not _is_one_number(count.amount)
                or count.of in (*stock, EACH, EITHER)
            ):
                raise Unclear(f"How many {count.of.many} are in the deck?", fact)
            is_lone = count.of.formal in DATA["copies"] and (fact.verb or fact.joiner == "WITH")
            if count.amount == AN and not is_lone:
                raise Unclear(f"How many {count.of.many} are in the deck?", fact)
            stock[count.of] = count.amount.least
        self.meaning.known = [replace(fact, verb="start") for fact in kept]
        self.is_kept = bool(kept)
        for fact in self.meaning.known:
            self._members(fact, need=None)
        for fact in self.meaning.asked:
            match fact.what:
                case Count(of=Kind() as kind, amount=Amount() as amount, is_whole_kind=True):
                    if kind not in (*stock, EACH) and len(stock) == amount.least > 1:
                        raise Unclear("Is that one of each kind? Say so, or name them.", fact)
                    # "All 3 spells" in a draw of 3 does not say that the deck has no others.
                    is_the_draw = amount.least in map(self.meaning.setting.get, ("drawn", "draws"))
                    is_told = not (stock and (is_the_draw or kind.members in (_COPY, _NONLAND)))
                    if kind != EACH and is_told:
                        stock.setdefault(kind, amount.least)
                        self.take("singles")
                case Count(of=Kind() as kind) if kind.formal in DATA["copies"]:
                    stock.setdefault(kind, DATA["copies"][kind.formal])

    def _without_the_pieces(self, known: list[Fact]) -> list[Fact]:
        """With three copies of each piece, "both pieces" are two cards that have no names."""
        match known, self.meaning.asked:
            case [Fact(what=Count(of=each, amount=Amount(bare=True) as copies))], [
                Fact(what=Count(of=Kind() as of, amount=Amount(n), is_whole_kind=True)) as fact
            ] if each == EACH and of == EACH and not self.meaning.stock:
                self.meaning.stock |= {named(f"card_{x}"): copies.least for x in "abcxy"[:n]}
                fact.what = Count(EACH, Amount(n), is_whole_kind=True)
                return []
        return known

    def _with_its_kind(self, what: object) -> object:
        """In "how many lands, with 24 in 60 cards", the 24 are lands."""
        match what, self.meaning.asked:
            case Count(of=None) as count, [Fact(what=Count(of=Kind() as kind))]:
                return replace(count, of=kind)
        return what

    def _ask_of_each(self) -> None:
        """ "One of each" and "both" are about every kind of card that was listed."""
        stock, asked = self.meaning.stock, self.meaning.asked
        match asked:
            case [Fact(what=Count(of=of) as count) as fact] if of == EITHER and stock:
                is_everything = sum(stock.values()) == self.meaning.setting.get("deck")
                is_mixed = len(stock) > 1 and stock.keys() & {named("land"), named("copy")}
                if is_everything or is_mixed or _lists_the_rest(stock):
                    raise Unclear("Of which cards? Name them.", fact)
                fact.what = replace(count, of=of_either(list(stock)))
            case [Fact(what=Count(of=of) as count, denied=False) as fact] if of == EACH:
                n = count.amount.least if count.amount and count.is_whole_kind else len(stock)
                if count.is_whole_kind and list(stock.values()) == [n]:
                    fact.what = Count(next(iter(stock)), Amount(n, n))
                    return
                if len(stock) < 2 or len(stock) != n:
                    raise Unclear("Of which cards? Say how many of each the deck holds.", fact)
                counts = [
                    Count(kind, AN if count.is_whole_kind else count.amount) for kind in stock
                ]
                rest = [replace(fact, what=c, joiner="AND", continues=True) for c in counts[1:]]
                self.meaning.asked = [replace(fact, what=counts[0]), *rest]

    def _name_the_copies(self) -> None:
        """Copies of no named card are copies of the one that is asked about."""
        stock = self.meaning.stock
        counts = [fact.what for fact in self.meaning.asked if isinstance(fact.what, Count)]
        kinds = {count.of for count in counts if isinstance(count.of, Kind)}
        copy = named("copy")
        if copy in stock and len(kinds) == 1 and stock.keys() <= {copy, *kinds}:
            (kind,) = kinds
            is_one_card = kind.formal not in DATA["valued"]["NAME"] and len(kind.members) == 1
            if is_one_card and stock.get(kind) in (None, stock[copy]):
                stock[kind] = stock.pop(copy)

    def _is_drawn(self, fact: Fact) -> bool:
        """Whether a count is of cards in the hand, and not of those in the deck."""
        places = filter(None, map(self.meaning.places.get, ("opening", "turn", "first")))
        is_timed = any(0 <= place.start - fact.end <= 1 for place in places)
        return fact.verb in _IN_HAND or fact.is_in_hand or fact.when is not None or is_timed

    def _members(self, fact: Fact, need: Kind | None) -> tuple[str, ...]:
        """Resolve "it", "a copy" and "whiffing", and give the piles that the fact is about."""
        if isinstance(fact.what, Outcome) and fact.what.name in ("hit", "miss"):
            if any(kind.formal in DATA["unwanted"] for kind in self.meaning.stock):
                raise Unclear("Is that to draw one of these cards, or none?", fact)
            fact.what = Count(None, Amount(1) if fact.what.name == "hit" else NONE)
        count = fact.what
        if not isinstance(count, Count) or isinstance(count.of, Word) or count.of in (EACH, EITHER):
            raise Unclear("Ask how many of the deck's cards you draw.", fact)
        kinds = [*self.meaning.stock, *filter(None, [need])]
        if count.of is None or (count.of.members == _COPY and kinds and count.of not in kinds):
            if len(kinds) != 1:
                raise Unclear("Of which cards? Say how many the deck holds.", fact)
            if count.amount == Amount(1, 1, bare=True) and count.of is None:
                count = replace(count, amount=Amount(1))
                self.remarks.append("1 is taken to mean at least 1")
            fact.what = replace(count, of=kinds[0])
            return kinds[0].members
        return count.of.members

    def asked(self) -> Said:
        said = super().asked()
        if need := self.need:
            target = self.take("target")
            goal = f"a {target}% chance" if target else "the chance"
            if target:
                self.options["target"] = target
            event = said.english.removeprefix("The chance that ")
            return Said(said.formal, f"How many {need.many} you need for {goal} that {event}")
        return said

    def subject(self, fact: Fact) -> Subject:
        if not fact.is_mine:
            raise Unclear("Here the question can only be about the cards that you draw.", fact)
        if not (fact.is_asked or self.has_draws):
            return Subject("given that your hand", "hand")
        return Subject("you", "hand + draws" if self.has_draws else "hand", is_plural=True)

    def _is_about_later_cards(self, fact: Fact) -> bool:
        """With two lands kept, "a land" is one more, and "three lands" is three in all."""
        count = fact.what
        assert isinstance(count, Count)
        held = [each.what for each in self.meaning.known if isinstance(each.what, Count)]
        most = sum(each.amount.least for each in held if each.of == count.of and each.amount)
        if count.is_further or (count.amount and count.amount.least <= 1 and most):
            return True
        if not self.is_by_turn:
            is_drawn = fact.verb in ("draw", "hit") and fact.article != "my"
            if not is_drawn and most and count.amount and count.amount.least > most:
                raise Unclear("Is that so many more, or so many in all? Say draw, or more.", fact)
            return True
        if not count.amount or count.amount.least <= most or (most and fact.verb == "draw"):
            raise Unclear("Is that so many more, or so many in all? Say more, or have.", fact)
        return False

    def view(self, fact: Fact, hand: str) -> View:
        if self.is_kept and not fact.is_asked:
            return View("hand", self.size, verb="keep" if self.has_draws else "have")
        if self.is_kept and self.has_draws and self._is_about_later_cards(fact):
            return View("draws", self.seen, verb="hit", more_will_do=self.is_by_turn)
        more_will_do = self.is_by_turn or self.need is not None
        return View(hand, self.seen, verb="get", more_will_do=more_will_do)


def _with_each_counted(known: list[Fact]) -> list[Fact]:
    """Card A and card B, four of each."""
    match known:
        case [*named, Fact(what=Count(of=of, amount=amount))] if of == EACH:
            counts = [fact.what for fact in named if isinstance(fact.what, Count)]
            if named and [count.amount for count in counts] == [AN] * len(named):
                pairs = zip(named, counts, strict=True)
                return [replace(fact, what=Count(count.of, amount)) for fact, count in pairs]
    return known


def _is_one_number(amount: Amount) -> bool:
    return amount.bare or amount.least == amount.most


def _lists_the_rest(stock: dict[Kind, int]) -> bool:
    return any(kind.formal in ("other", "nonland") for kind in stock)
