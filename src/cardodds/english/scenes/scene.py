"""Write facts in the formal language and in English at once, so that the two cannot differ."""

import sys
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from cardodds.cards.game import Game
from cardodds.english.kinds import cards_of, with_article
from cardodds.english.lexicon import DATA, spoken
from cardodds.english.meaning import (
    AN,
    HOW_MANY,
    MY_SUIT,
    WILD_CARDS,
    Amount,
    Cards,
    Count,
    Fact,
    Kind,
    Lengths,
    Made,
    Meaning,
    Outcome,
    Said,
    Unclear,
    Word,
    compared,
    groups,
)
from cardodds.english.scenes.views import Doubt, Subject, View
from cardodds.english.scenes.wording import (
    bracketed,
    cards_name,
    check_reach_of_no,
    conjugated,
    hand_name,
    is_among,
    is_within,
    joined,
    joiner_of,
)
from cardodds.prose import counted

_FIVE_CARD_HANDS = {"flush": "longest", "straight": "run"}


@dataclass
class Scene:
    """Where a question takes place. Each kind of deal says what its subjects and views are.

    With `is_other_way`, every phrase that players read two ways is read the less usual way.
    """

    meaning: Meaning
    game: Game
    is_other_way: bool = False
    options: dict[str, Any] = field(default_factory=dict)
    opening: str = ""
    givens: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    is_table_given: bool = False
    remarks: list[str] = field(default_factory=list)
    trump: str = ""
    is_equity: bool = False

    def arrange(self) -> None:
        """Use up the setting, and fill in the `options` and the `opening` of the reading."""
        raise NotImplementedError

    def subject(self, fact: Fact) -> Subject:
        raise NotImplementedError

    def view(self, fact: Fact, hand: str) -> View:
        raise NotImplementedError

    def take(self, key: str, default: Any = None) -> Any:
        """A setting. One that nothing takes would be a dropped clause, and is refused."""
        return self.meaning.setting.pop(key, default)

    def changes_to_the_pack(self) -> list[str]:
        """Take up extra decks, jokers and wild cards, and say what they are."""
        said = []
        if decks := self.take("decks"):
            self.options["decks"] = decks
            said.append(counted(decks, "deck"))
        if jokers := self._jokers():
            self.options["jokers"] = jokers
            said.append(f"{counted(jokers, 'joker')} wild")
        if wild := self.take("wild"):
            self.options["wild"] = ",".join(wild)
            said.append(f"{' and '.join(spoken('RANKS', rank) for rank in wild)} wild")
        deck = self.game.deck
        size = (len(deck.cards) * decks if decks else deck.size) + (jokers or 0)
        sizes = [size, size - (jokers or 0)]
        if not decks and deck.size == len(deck.cards) and (removed := self.take("removed")):
            self.options["dead"] = " ".join(cards_of(removed, deck))
            said.append(f"the {removed.many.replace(' or ', ' and ')} removed")
            sizes.append(size - len(cards_of(removed, deck)))
        if (stated := self.take("deck", size)) not in sizes:
            raise Unclear(f"The deck here has {size} cards. Which cards are in yours of {stated}?")
        return said

    def _jokers(self) -> int | None:
        """So many as are stated, or as make up the stated size of the deck."""
        jokers: int | None = self.take("jokers")
        if self.take("some_jokers") and not jokers:
            jokers = self.meaning.setting.get("deck", 0) - self.game.deck.size
            if jokers not in (1, 2):
                raise Unclear("How many jokers?")
        return jokers

    def aim_at(self, draws: list[Word]) -> None:
        """To hit is to make the hand that the draw is to."""
        aims = {DATA["draws"][each.name]["makes"] for each in draws if each.name in DATA["draws"]}
        holds_a_hand = any(isinstance(fact.what, Made) for fact in self.meaning.known)
        for fact in self.meaning.asked:
            if isinstance(fact.what, Outcome) and fact.what.name in ("hit", "miss"):
                if len(aims) != 1 or (holds_a_hand and fact.verb == "make" and not fact.article):
                    raise Unclear("Which hand are you drawing to, or with how many outs?", fact)
                fact.denied = fact.denied != (fact.what.name == "miss")
                fact.what = Made(next(iter(aims)))

    def known(self) -> list[Said]:
        if any(group[0].joiner == "OR" for group in groups(self.meaning.known)):
            raise Unclear("What is known cannot be one clause or another.", self.meaning.known[0])
        check_reach_of_no(self.meaning.known)
        return [self.clause(group) for group in groups(self.meaning.known)]

    def asked(self) -> Said:
        if self.take("not_both"):
            return self._one_but_not_both()
        check_reach_of_no(self.meaning.asked)
        clauses = groups(self.meaning.asked)
        joiner = joiner_of([group[0] for group in clauses])
        said = joined([self.clause(group) for group in clauses], joiner)
        if not self.meaning.asks_how_many():
            return Said(said.formal, f"The chance that {said.english}")
        if len(self.meaning.asked) > 1 and not (clauses[0][0].who and clauses[0][0].who.amount):
            raise Unclear("Ask how many of one thing at a time.", self.meaning.asked[1])
        english = said.english[0].upper() + said.english[1:]
        if self.take("mean"):
            return Said(f"mean({said.formal})", f"{english}, on average")
        return Said(said.formal, english)

    def _one_but_not_both(self) -> Said:
        asked = self.meaning.asked
        is_plain = not any(fact.denied or self.subject(fact).frame != "{}" for fact in asked)
        if len(asked) != 2 or asked[1].joiner != "OR" or not is_plain:
            raise Unclear("Not both of which? Name two things, with or between them.", asked[0])
        one, other = (self.clause([fact]) for fact in asked)
        english = f"The chance that {one.english} or {other.english}, but not both"
        return Said(f"({one.formal}) != ({other.formal})", english)

    def clause(self, group: list[Fact]) -> Said:
        """One subject, and the list of what it has."""
        head = group[0]
        subject = self.subject(head)
        joiner = joiner_of(group)
        denies_all = head.denied and not any(fact.denied for fact in group[1:])
        is_left_open = any(one.denied and not other.denied for one, other in pairwise(group))
        if is_left_open and (joiner == "and" or not denies_all):
            raise Unclear("How much of this does the not cover? Say not before each.", head)
        views = [self.view(fact, subject.hand) for fact in group]
        if joiner == "and" and len(set(views)) == 1:
            self._check_room(group, views[0].size)
        items = []
        for at, (fact, view) in enumerate(zip(group, views, strict=True)):
            is_besides = joiner == "and" and not fact.denied and view.size > 1
            item = self.test(fact, view, group[:at] if is_besides else [])
            if fact.denied and not denies_all:
                item = Said(f"not {bracketed(item.formal)}", f"not {item.english}")
            items.append(Said(item.formal, f"{item.english} {view.when}".strip()))
        formal, english = joined(items, joiner)
        if denies_all:
            formal = f"not {bracketed(formal)}"
        verb = next((view.verb for view in views if view.verb != "have"), "have")
        if isinstance(head.what, Count) and head.what.amount == HOW_MANY:
            said = conjugated(verb, subject.is_plural, denied=False)
            many = items[0].english.removesuffix(views[0].when).strip()
            english = f"how many {many} {subject.english} {said} {views[0].when}".strip()
            if denies_all or subject.frame != "{}":
                raise Unclear("Ask how many one hand or pile has.", head)
            return Said(formal, english)
        if views[0].is_zone and len(group) == 1 and _is_description(head, views[0]):
            verb, english = "be", english.replace(" cards", "", 1).removeprefix("cards ")
        if english.startswith("pairs ") and not denies_all:
            return Said(formal, f"{subject.english} {english}")
        said = conjugated(verb, subject.is_plural, denies_all)
        return Said(subject.frame.replace("{}", formal), f"{subject.english} {said} {english}")

    def test(self, fact: Fact, view: View, earlier: list[Fact]) -> Said:
        if fact.verb in ("keep", "discard"):
            raise Unclear("Cards are kept and thrown away only in a draw game.", fact)
        self._check_size(fact, view)
        match fact.what:
            case Count() as count:
                return self.count(count, fact, view, earlier)
            case Cards() as cards:
                verb = "is" if cards.size == view.size and not view.board else "has"
                if cards.size > view.size:
                    raise Unclear(f"These are {cards.size} cards, and {view.size} are dealt.", fact)
                return Said(f"{view.cards} {verb} {cards.pattern}", cards_name(cards))
            case Made() as made:
                return self.made(made, fact, view)
            case Word() as word:
                return Said(self.applied(word, fact, view), word.spoken)
            case Lengths(lengths) if len(lengths) == len(self.game.deck.suits):
                shape = "-".join(map(str, sorted(lengths, reverse=True)))
                return Said(f"shape({view.cards}) is {shape}", f"{shape} shape")
        raise Unclear("This cannot be asked of these cards.", fact)

    def _check_room(self, group: list[Fact], size: int) -> None:
        whats = [fact.what for fact in group if not fact.denied]
        needs = [what.size for what in whats if isinstance(what, Cards)]
        suits = {
            what.of.formal: what.amount.least
            for what in whats
            if isinstance(what, Count) and isinstance(what.of, Kind) and what.amount
            if what.of.formal in self.game.deck.suits
        }
        if len(group) > 1 and (most := max(sum(needs), sum(suits.values()))) > size:
            raise Unclear(f"That is {most} cards, where there are {size}.", group[-1])

    def _check_size(self, fact: Fact, view: View) -> None:
        """ "Both" and "all three" must be all the cards that there are."""
        place = self.meaning.places.get("all_of")
        is_here = place and place.start < fact.end and fact.start < place.end
        if is_here and (size := self.take("all_of")) not in (None, view.size):
            raise Unclear(f"There are {view.size} cards here. Which {size} do you mean?", fact)

    def applied(self, word: Word, fact: Fact, view: View) -> str:
        template = word.with_board if view.board and word.with_board else word.alone
        if not template:
            raise Unclear("This needs a hand and a board.", fact)
        if view.size == 1 and "cards" in word.spoken.split():
            raise Unclear("This takes more than one card.", fact)
        if "{me}" in template and view.hand == "hero":
            raise Unclear("Compared with whose cards?", fact)
        if "{trump}" in template:
            self.trump = self.trump or self.take("trump", "spades")
        return template.format(
            hand=view.hand,
            board=view.board,
            cards=view.cards,
            size=view.size,
            trump=self.trump,
            me="hero",
        )

    def count(self, count: Count, fact: Fact, view: View, earlier: list[Fact]) -> Said:
        of = count.of or self.counted_before(fact)
        if of == WILD_CARDS:
            of = self._wild_cards(fact)
        if of == MY_SUIT:
            raise Unclear("Which suit is that?", fact)
        if isinstance(of, Word):
            if count.amount is None:
                raise Unclear("How many?", fact)
            number, one, many = self.applied(of, fact, view), of.spoken, of.spoken
        else:
            number, one, many = self.tally(of, fact, view), of.one, of.many
        if count.amount == HOW_MANY:
            return Said(number, many)
        if count.amount is None and view.size == 1:
            count = replace(count, amount=AN)
        if count.amount is None:
            return Said(f"{number} == {view.size}", f"nothing but {many}")
        amount = self.amount(count, of, fact, view, earlier)
        if isinstance(of, Kind) and amount.least > (most := min(view.size, self.copies_of(of))):
            raise Unclear(f"There can be at most {counted(most, one, many)} here.", fact)
        if amount == Amount(1) and isinstance(of, Kind):
            english = with_article(one) if view.size == 1 else f"at least 1 {one}"
            return Said(self.has(of, fact, view), english)
        is_possible = 1 < (amount.most or amount.least) <= view.size
        if isinstance(of, Word) and of.name == "longest" and not is_possible:
            raise Unclear("Which suit is that, and among which cards?", fact)
        formal, words = compared(number, amount)
        return Said(formal, f"{words} {one if words.endswith(' 1') else many}")

    def _wild_cards(self, fact: Fact) -> Kind:
        ranks = self.options["wild"].split(",") if "wild" in self.options else []
        jokers = ["joker"] if "jokers" in self.options else []
        if not ranks + jokers:
            raise Unclear("Which cards are wild?", fact)
        return replace(WILD_CARDS, members=(*ranks, *jokers))

    def tally(self, kind: Kind, fact: Fact, view: View) -> str:
        return f"count({view.cards}, {kind.formal})"

    def has(self, kind: Kind, fact: Fact, view: View) -> str:
        return f"{view.cards} has {kind.formal}"

    def copies_of(self, kind: Kind) -> int:
        """The most that the deck can hold."""
        deck = self.game.deck
        cards = cards_of(kind, deck)
        if not cards or "decks" in self.options:
            return self.meaning.stock.get(kind, sys.maxsize)
        return len(cards) * deck.size // len(deck.cards)

    def amount(
        self, count: Count, of: Kind | Word, fact: Fact, view: View, earlier: list[Fact]
    ) -> Amount:
        assert count.amount is not None
        same = [each for each in earlier if is_among(each, of)]
        if count.is_further and (
            len(same) == 1 or not (same or view.is_zone or view.verb == "hit")
        ):
            if not same or count.amount != AN:
                raise Unclear("Another besides which? Say how many in all.", fact)
            return Amount(2)
        if same and count.amount.bare:
            raise Unclear("These cards are counted twice. Say how many in all.", fact)
        if count.amount == AN:
            return Amount(1 + sum(is_within(each, of, self.game.deck) for each in earlier))
        n = count.amount.least
        if (
            fact.denied
            and count.amount.bare
            and (n == 1 or (isinstance(of, Word) and of.name == "longest"))
        ):
            return Amount(n)  # Not one of them is an ace.
        if not count.amount.bare or not fact.is_asked or n == 0 or n >= view.size:
            return count.amount
        is_least = view.more_will_do or (count.of is None and n == 1)
        ways = [f"exactly {n}", f"at least {n}"]
        self.doubts.append(Doubt(f"{n} is taken to mean {ways[is_least]}", ways[not is_least]))
        return Amount(n) if is_least != self.is_other_way else Amount(n, n)

    def counted_before(self, fact: Fact) -> Kind | Word:
        """What "two of them" or "three or more" counts."""
        counts = [each.what for each in self.meaning.facts if isinstance(each.what, Count)]
        kinds = {count.of for count in counts if count.of} | set(self.meaning.stock)
        named = [each.what for each in self.meaning.known if isinstance(each.what, Cards)]
        if not kinds and len(named) == 1 and self.game.seats.names:
            return Kind(named[0].items, "of them", "of them")
        if len(kinds) != 1:
            raise Unclear("How many of what?", fact)
        return kinds.pop()

    def made(self, made: Made, fact: Fact, view: View) -> Said:
        name, english = made.category, hand_name(made)
        cards = f"{view.hand}, {view.board}" if view.board else view.hand
        category = f"category({cards})"
        if name in ("straight", "flush", "straight_flush") and view.size < self.hand_size():
            raise Unclear(f"That takes {self.hand_size()} cards, and this is {view.size}.", fact)
        if view.size == 1:
            raise Unclear("This takes more than one card.", fact)
        joiners = {each.joiner for each in self.meaning.asked if each.continues}
        is_listed = bool(joiners) and "OR" not in joiners
        is_just_that = is_listed or "straight" not in self.game.poker.order
        if made.is_no_pair and fact.is_asked and is_just_that:
            return Said(f"not paired({view.cards})", "unpaired cards")  # Four hearts and no pair.
        if made == Made("pair") and fact.denied:
            return Said(f"paired({view.cards})", english)  # Two pair is not "no pair".
        if made.lead and made.bound == "least":
            lead = f"lead({cards}) >= {made.lead}"
            return Said(f"{category} > {name} or {category} is {name} and {lead}", english)
        if made.lead:
            return Said(f"{category} is {name} and lead({cards}) == {made.lead}", english)
        if made.bound == "over":
            return Said(f"{category} > {name}", english)
        if made.bound == "least":
            return Said(f"{category} >= {name}", english)
        if made.bound or not fact.is_asked or name in ("high_card", "straight_flush"):
            return Said(f"{category} is {name}", english)
        is_denied = fact.denied or (fact.continues and self.meaning.asked[0].denied)
        if name in _FIVE_CARD_HANDS and is_denied:
            return Said(f"{category} is [{name}, straight_flush]", english)
        if name in _FIVE_CARD_HANDS:
            self.doubts.append(Doubt(f"{english} leaves out straight flushes", "them"))
            other = f"{category} is [{name}, straight_flush]"
        else:
            self.doubts.append(Doubt(f"{english} leaves out better hands", f"{english} or better"))
            other = f"{category} >= {name}"
        return Said(other if self.is_other_way else f"{category} is {name}", english)

    def completed(self, made: Made, view: View) -> Said | None:
        """A draw that comes in counts, even if it makes something better too."""
        is_plain = not (made.bound or made.lead or self.game.poker.use or self.game.poker.wild)
        if made.category not in _FIVE_CARD_HANDS or not is_plain or view.size < self.hand_size():
            return None
        english = hand_name(made)
        taken = f"{english} counts even if it is also a better hand"
        self.doubts.append(Doubt(taken, f"{english} and nothing better"))
        if self.is_other_way:
            return Said(f"category({view.cards}) is {made.category}", english)
        return Said(f"{_FIVE_CARD_HANDS[made.category]}({view.cards}) >= 5", english)

    def hand_size(self) -> int:
        return self.game.poker.rankings[0].cards


def _is_description(fact: Fact, view: View) -> bool:
    """The flop is paired, and is J84, but has an ace."""
    if isinstance(fact.what, Word):
        return fact.what.spoken.endswith(" cards")
    return view.size == 1 or (isinstance(fact.what, Cards) and fact.what.size == view.size)
