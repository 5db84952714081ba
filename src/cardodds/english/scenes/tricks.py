"""A game that is not poker and has no board: skat, euchre, cribbage, blackjack's first cards."""

import sys
from dataclasses import replace

from cardodds.english.kinds import of_rank
from cardodds.english.lexicon import DATA, families_of
from cardodds.english.meaning import (
    AN,
    HOW_MANY,
    LONGEST,
    ME,
    NONE,
    Amount,
    Cards,
    Count,
    Fact,
    Kind,
    Lengths,
    Made,
    Outcome,
    Said,
    Unclear,
    Who,
    Word,
)
from cardodds.english.scenes.table import Table
from cardodds.english.scenes.views import Subject, View
from cardodds.english.scenes.wording import hand_name, is_among

_OF_A_KIND = {"pair": 2, "trips": 3, "quads": 4}
_UPCARD = Who("upcard", is_zone=True)


class Tricks(Table):
    def arrange(self) -> None:
        for fact in self.meaning.facts:
            if isinstance(fact.what, Outcome):
                raise Unclear("Only the deal can be asked about here, and not the play.", fact)
            if fact.joiner == "VS":
                raise Unclear("Say who has these cards.", fact)
        self._ask_what_follows_with()
        self._pass_over_an_example()
        super().arrange()
        if like := DATA["dealt_like"].get(self.game.name):
            self.options["game"] = like["game"]
        if remark := DATA["remarks"].get(self.game.name):
            self.remarks.append(remark)
        if "mixed_trumps" in families_of(self.game) and any(
            map(self._counts_a_suit, self.meaning.facts)
        ):
            self.remarks.append("a card's suit is the one printed on it, even if it is a trump")
        if any(fact.who == Who("kitty", is_zone=True) for fact in self.meaning.facts):
            self.remarks.append("the kitty leaves out the upcard. For both, say “undealt cards”")
        self._settle_trumps()

    def _ask_what_follows_with(self) -> None:
        """12 points with five hearts are both asked of the one hand."""
        known, asked = self.meaning.known, self.meaning.asked
        if not asked or self.meaning.asks_how_many():
            return
        head = asked[-1]
        is_split = isinstance(head.what, Lengths) and len(head.what.lengths) == 2
        later = [fact for fact in known if fact.start > head.start]
        if not later or later[0].joiner != "WITH" or is_split or not head.is_mine:
            return
        if later[0].who or later[0].verb or later[0].is_in_hand:
            return
        for fact in later:
            if fact is not later[0] and not fact.continues:
                break
            joiner = "AND" if fact.joiner == "WITH" else fact.joiner
            known.remove(fact)
            asked.append(replace(fact, who=head.who, joiner=joiner, is_asked=True, continues=True))

    def _pass_over_an_example(self) -> None:
        """I picked up 23 points. How often does a hand have 23 or more?"""
        match self.meaning.known, self.meaning.asked:
            case [Fact(what=Count() as had) as told], [Fact(what=Count() as wanted) as asked]:
                is_same = had.of and wanted.of == had.of and not wanted.is_further
                are_mine = told.is_mine and asked.is_mine and told.joiner == "STOP"
                if is_same and are_mine and _is_an_end_of(had.amount, wanted.amount):
                    asked.what = replace(wanted, of=had.of)
                    self.meaning.known = []
                    self.remarks.append("the hand that you tell of is taken as another deal")

    def _settle_trumps(self) -> None:
        """Any suit will do for trumps, unless the question names a suit or the card turned up."""
        facts = self.meaning.facts
        words = [getattr(fact.what, "of", fact.what) for fact in facts]
        needs_trumps = any(isinstance(word, Word) and "{trump}" in word.alone for word in words)
        if stated := self.take("trump"):
            self.trump = stated
        if stated or not needs_trumps:
            return
        turned = [fact for fact in facts if fact.who == _UPCARD]
        if any(fact.is_asked or fact.denied for fact in turned):
            raise Unclear("Which suit is trumps? Add “hearts are trumps”.", turned[0])
        suits = set().union(*map(self._suits_in, turned or facts))
        if len(suits) == 1 and turned:
            self.trump = suits.pop()
        elif suits:
            raise Unclear("Which suit is trumps? Add “hearts are trumps”.")
        elif turned:
            spades = Kind(("spades",), "spade", "spades")
            self.meaning.known.append(Fact(0, 0, who=_UPCARD, what=Count(spades, AN)))

    def _counts_a_suit(self, fact: Fact) -> bool:
        what = getattr(fact.what, "of", fact.what)
        if isinstance(what, Word):
            return what.name in ("longest", "void")
        return isinstance(what, Kind) and what.formal in self.game.deck.suits

    def _suits_in(self, fact: Fact) -> set[str]:
        """The suits that a fact tells apart from the others."""
        match fact.what:
            case Cards(items=members) | Count(of=Kind(members=members)):
                suits = self.game.deck.suits
                return {s for s in suits for each in members if each == s or each[1:] == s[0]}
        return set()

    def subject(self, fact: Fact) -> Subject:
        who = fact.who or ME
        if who.name == "others":
            others = self.game.seats.names[:2] + self.game.seats.names[3:]
            members = f"[{', '.join(others)}]" if others else "opponents"
            loop = f"any({{}} for p in {members})"
            if who.amount == NONE:
                return Subject("no other player", "p", f"not {loop}")
            return Subject("another player", "p", loop)
        if who.name == "me and zone":
            (zone,) = self.game.zones
            return Subject(f"your hand and the {zone}", f"hero + {zone}", is_plural=True)
        if who.name == "me and dealer":
            return Subject("you and the dealer both", "p", "all({} for p in [hero, dealer])", True)
        if who.name in ("of us", "of them") or (
            who.name == "both of us" and self.game.seats.most > 2
        ):
            raise Unclear(f"Who is that in {self.game.title}?", fact)
        return super().subject(fact)

    def view(self, fact: Fact, hand: str) -> View:
        if fact.verb in ("draw", "hit") and fact.is_mine and "starter" in self.game.zones:
            raise Unclear("Is that in your hand, or the starter?", fact)
        is_later = fact.verb in ("make", "hit") or (fact.verb == "get" and fact.is_of_zone)
        if (
            is_later
            and "totals" in families_of(self.game)
            and isinstance(getattr(fact.what, "of", None), Word)
        ):
            raise Unclear("Only the first two cards can be asked about in English.", fact)
        if fact.who == Who("me and zone"):
            return View(hand, self.game.seats.cards[0] + sum(self.game.zones.values()))
        return super().view(fact, hand)

    def test(self, fact: Fact, view: View, earlier: list[Fact]) -> Said:
        match fact.what:  # Only with two cards in hand are "aces" a pair.
            case Cards(items=(one, other)) if (
                one == other and len(one) == 1 and not self._has_two_cards()
            ):
                raise Unclear(f"How many {of_rank(one).many}?", fact)
            case Word(name=name) if name in DATA["short_suits"] and self._is_of_a_suit(fact):
                raise Unclear("In which suit? Name it, or say “in that suit”.", fact)
            case Count(of=of, amount=Amount(most=int(most))) if of == LONGEST:
                if most * len(self.game.deck.suits) < view.size + len(self.game.deck.suits):
                    raise Unclear("Is that the longest suit, or any suit? Name the suit.", fact)
            case Count(of=Word(name="total"), amount=Amount(least=1)):
                raise Unclear("One of what?", fact)
        return super().test(fact, view, earlier)

    def _has_two_cards(self) -> bool:
        return self.game.seats.cards[0] == 2

    def _is_of_a_suit(self, asked: Fact) -> bool:
        """With one suit's length known, another hand's void may be meant in that suit."""
        others = [fact for fact in self.meaning.known if (fact.who or ME) != (asked.who or ME)]
        lengths = [
            fact for fact in others if isinstance(fact.what, Count) and self._counts_a_suit(fact)
        ]
        return asked.is_asked and len(lengths) == 1

    def asked(self) -> Said:
        known = self.meaning.known if "dealer" in self.game.unions else []
        is_of_the_dealer = bool(known) and all(fact.is_of_zone for fact in known)
        if is_of_the_dealer and not any(fact.who for fact in self.meaning.asked):
            raise Unclear("Is that your hand, or the dealer's?")
        return super().asked()

    def amount(
        self, count: Count, of: Kind | Word, fact: Fact, view: View, earlier: list[Fact]
    ) -> Amount:
        if isinstance(of, Word) and of.name in ("hcp", "card_points"):
            view = replace(
                view, size=sys.maxsize
            )  # Any number of points may mean at least so many.
        return super().amount(count, of, fact, view, earlier)

    def count(self, count: Count, fact: Fact, view: View, earlier: list[Fact]) -> Said:
        if rival := fact.is_asked and self.take("than"):
            return self._against(count, fact, view, *rival)
        if count.is_further and not earlier and not view.is_zone:
            count = self._further(count, fact)
        if self.meaning.setting.get("missing") and fact.is_asked:
            self._check_the_rest(count.of or self.counted_before(fact))
        return super().count(count, fact, view, earlier)

    def _against(self, count: Count, fact: Fact, view: View, sign: str, who: Who) -> Said:
        """More points than the opponents."""
        rival = self.subject(replace(fact, who=who))
        if rival.frame != "{}" or len(self.meaning.asked) > 1:
            raise Unclear("Compare one hand or side with one other.", fact)
        number = replace(count, amount=HOW_MANY)
        mine, what = self.count(number, fact, view, [])
        theirs, _ = self.count(number, fact, replace(view, hand=rival.hand), [])
        more = "more" if sign == ">" else "fewer"
        return Said(f"{mine} {sign} {theirs}", f"{more} {what} than {rival.english}")

    def _further(self, count: Count, fact: Fact) -> Count:
        """Another ace is a second one in the same hand, and just an ace in any other."""
        of = count.of or self.counted_before(fact)
        same = [each for each in self.meaning.known if (each.who or ME) == (fact.who or ME)]
        if not same and self.meaning.known:
            return replace(count, is_further=False)
        is_one = len(same) == 1 and is_among(same[0], of) and not same[0].denied
        if is_one and getattr(same[0].what, "amount", AN) in (AN, Amount(1)) and count.amount == AN:
            return Count(of, Amount(2))
        return count

    def _check_the_rest(self, of: Kind | Word) -> None:
        """ "The other two" says nothing new if they are all that are not known to be held."""
        whats = [fact.what for fact in self.meaning.known if not fact.denied]
        held = [what.amount for what in whats if isinstance(what, Count) and what.of == of]
        if isinstance(of, Kind) and held and all(n and n.least == n.most for n in held):
            rest = self.copies_of(of) - sum(n.least for n in held if n)
            if self.meaning.setting["missing"] == rest:
                self.take("missing")

    def counted_before(self, fact: Fact) -> Kind | Word:
        of = super().counted_before(fact)
        is_told = any(each.who != fact.who for each in self.meaning.known)
        if isinstance(of, Word) and of.name in ("longest", "best_trumps") and is_told:
            raise Unclear("In which suit? Name it, or say “in that suit”.", fact)
        return of

    def made(self, made: Made, fact: Fact, view: View) -> Said:
        """Outside poker no hand beats another, so a pair is any two cards of a rank."""
        n = _OF_A_KIND.get(made.category)
        if made == Made("high_card"):
            return Said(f"not paired({view.cards})", "unpaired cards")
        if made == Made("pair", "exactly"):
            return Said(f"distinct({view.cards}) == {view.size - 1}", hand_name(made))
        if (
            n is None
            or n > view.size
            or made.bound not in ("", "least")
            or (made.bound and made.lead)
        ):
            raise Unclear(
                f"That is a hand of poker. Say which cards it is in {self.game.title}.", fact
            )
        if made.lead:
            return self.count(Count(of_rank(made.lead), Amount(n, n, bare=True)), fact, view, [])
        if n == 2:
            return Said(f"paired({view.cards})", hand_name(made))
        return Said(f"any(count({view.cards}, r) >= {n} for r in ranks)", hand_name(made))


def _is_an_end_of(exact: Amount | None, amount: Amount | None) -> bool:
    if not exact or not amount or exact.least != exact.most or amount == HOW_MANY:
        return False
    return exact.least in (amount.least, amount.most)
