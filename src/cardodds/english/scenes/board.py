"""Games with a flop, a turn and a river, where much is left unsaid about when."""

from dataclasses import replace

from cardodds.english.kinds import size_of
from cardodds.english.lexicon import DATA, OVERCARD, POCKET_PAIR, SET_OR_BETTER, shared
from cardodds.english.meaning import (
    ME,
    ONE_OR_MORE,
    STREETS,
    Cards,
    Count,
    Fact,
    Made,
    Said,
    Unclear,
    When,
    Who,
    Word,
    groups,
)
from cardodds.english.scenes.ambiguities import check_is_unambiguous
from cardodds.english.scenes.describing import join_descriptions, leave_room_for_more
from cardodds.english.scenes.holding import Holding
from cardodds.english.scenes.referring import describes_a_starting_hand, follow_the_topic
from cardodds.english.scenes.streets import (
    BOARD_AT,
    CARDS_AT,
    TIMES,
    is_a_late_event,
    is_texture,
    is_zone,
    latest,
    needs_board,
    street_of,
)
from cardodds.english.scenes.table import Table
from cardodds.english.scenes.views import Doubt, View
from cardodds.english.scenes.wording import hand_name

_WITH_SHARED_CARDS = (Made("two_pair"), Made("trips"))


class Board(Table):
    is_dealt_at_once = False
    now = "dealt"
    """The last street of which anything is known."""

    @property
    def holding(self) -> Holding:
        return Holding(self.meaning)

    def arrange(self) -> None:
        self.is_whole_hand = self.meaning.setting.get("drawn") == self.game.seats.cards[0] + 5
        if self.is_whole_hand:
            self.take("drawn")
        self.take("again")
        if describes_a_starting_hand(self.meaning):
            join_descriptions(self.meaning)
        if not any(fact.when and fact.when.street != "dealt" for fact in self.meaning.facts):
            leave_room_for_more(self.meaning)
        follow_the_topic(self.meaning)
        check_is_unambiguous(self.meaning)
        self._place_what_is_known()
        self.holding.check_is_one_hand(self.game.seats.cards[0])
        self._complete_the_draw()
        self.holding.name_the_suit()
        if self.now == "flop":
            self.take("runner")  # With two cards to come, it says how the hand would be made.
        if self.take("any_two") and self.holding.is_known_alone:
            raise Unclear("Is your own set one of the two? Ask what you and an opponent have.")
        self._deal_each_hand_to_someone()
        super().arrange()
        self._assume()
        self._check_one_time()

    def _place_what_is_known(self) -> None:
        known = self.meaning.known
        stated = self.take("now", "dealt")
        if to_come := self.take("to_come"):
            stated = TIMES[max(0, len(STREETS) - to_come)]
        for fact in list(known):
            if isinstance(fact.what, Cards):
                when = fact.when
                self._place_cards(fact, fact.what)
                if when and when.how == "on" and fact.is_mine and self.meaning.wanted == "chance":
                    stated = latest(stated, when.street)  # With AJ on the flop.
            elif (
                isinstance(fact.what, Count)
                and fact.when
                and self._is_about_a_street([fact], fact.when)
            ):
                fact.who, fact.when = Who(fact.when.street, is_zone=True), None
        streets = [street_of(fact) for fact in known]
        self.now = latest(*streets)
        for fact in known:
            is_on_board = is_zone(fact, "board") and not isinstance(fact.what, Cards)
            if is_on_board or (fact.when is None and needs_board(fact, self.now)):
                self.now = latest(self.now, stated, "flop")
                fact.when = When("by", self.now)
        if stated not in ("dealt", self.now):
            if self.now != "dealt" or not self.meaning.asked:
                raise Unclear(f"Which cards are on the board by the {stated}?")
            for fact in self.meaning.asked:
                fact.when = fact.when or When("on", stated)

    def _place_cards(self, fact: Fact, cards: Cards) -> None:
        """Cards on the board go to their streets."""
        street = fact.when.street if fact.when else "dealt"
        if street != "dealt" and fact.who is None and cards.size != self.game.seats.cards[0]:
            if street not in STREETS:
                raise Unclear("Is that on the flop, the turn or the river?", fact)
            fact.who = Who(street, is_zone=True)
        if not fact.is_of_zone:
            fact.when = None
        elif is_zone(fact, "board") and cards.size in (3, 4):
            fact.who, fact.what = Who("flop", is_zone=True), Cards(cards.items[:3])
            if cards.size == 4:
                turn = replace(fact, who=Who("turn", is_zone=True), what=Cards(cards.items[3:]))
                turn.joiner = "AND"
                self.meaning.known.insert(self.meaning.known.index(fact) + 1, turn)

    def _complete_the_draw(self) -> None:
        draws = [fact.what for fact in self.meaning.known if isinstance(fact.what, Word)]
        if draw := self.take("draw"):
            if self.now == "dealt":
                raise Unclear("Do you mean flopping that draw, or completing it?")
            draws.append(draw)
        self.aim_at(draws)
        for fact in self.meaning.asked:
            if isinstance(fact.what, Made) and fact.article == "my" and not self.meaning.known:
                raise Unclear("Which cards do you hold, and what is on the board?", fact)

    def _deal_each_hand_to_someone(self) -> None:
        """Nobody is dealt both aces and kings, so that is about two players."""
        asked = self.meaning.asked
        size = self.game.seats.cards[0]
        hands = {
            fact.what for fact in asked if isinstance(fact.what, Cards) and fact.what.size == size
        }
        is_both = len(asked) == len(hands) > 1 and asked[-1].joiner == "AND"
        if is_both and not any(fact.who or fact.when for fact in asked):
            for fact in asked:
                fact.who, fact.continues = Who("players", ONE_OR_MORE), False

    def _check_one_time(self) -> None:
        """A list that gives no time is about one time, which each item must suggest."""
        for group in groups(self.meaning.asked):
            untimed = [fact for fact in group if not (fact.when or fact.is_of_zone)]
            if len(set(map(self._street, untimed))) > 1:
                raise Unclear("Say when for each of these.", group[0])

    def _assume(self) -> None:
        if any(fact.what in (Made("pair"), POCKET_PAIR) for fact in self.meaning.asked):
            return
        for fact in self.meaning.asked:
            needs = isinstance(fact.what, Word) and DATA["assumed"].get(fact.what.name)
            if needs and fact.is_mine and not self.holding.is_known:
                self.meaning.known.append(Fact(0, 0, who=ME, what=shared(needs)))

    def clause(self, group: list[Fact]) -> Said:
        """With nobody named, a texture or a count on a street is about that street's cards."""
        head = group[0]
        if any(fact.is_of_zone != head.is_of_zone for fact in group):
            raise Unclear("Is that in your hand, or on the board?", group[-1])
        if head.when and self._is_about_a_street(group, head.when):
            zone = Who(head.when.street, is_zone=True)
            group = [replace(fact, who=zone, when=None) for fact in group]
        word = head.what.of if isinstance(head.what, Count) else head.what
        if head.who and head.who.is_zone and isinstance(word, Word) and self._is_to_me(word, head):
            how = When("by", "river") if head.who.name == "board" else When("on", head.who.name)
            group = [replace(fact, who=ME, when=fact.when or how) for fact in group]
        is_relative = isinstance(head.what, Word) and "{me}" in head.what.alone
        if head.who == Who("both of us") and is_relative and len(group) == 1 and not head.denied:
            return super().clause([replace(head, who=Who("opponent"))])
        return super().clause(group)

    def _is_to_me(self, word: Word, fact: Fact) -> bool:
        """The flop has an overcard, or brings a flush draw."""
        is_brought = fact.verb == "come" and word.name in DATA["draws"] and self.holding.is_known
        return is_brought or not word.alone

    def _is_about_a_street(self, group: list[Fact], when: When) -> bool:
        if group[0].who or group[0].verb == "hit" or when.how != "on" or when.street not in STREETS:
            return False
        is_held = self.holding.is_known
        return all(fact.when == when and is_texture(fact, is_held) for fact in group)

    def view(self, fact: Fact, hand: str) -> View:
        if fact.who and fact.who.is_zone:
            return self._zone_view(fact, hand)
        street = self._street(fact)
        seat = self.game.seats.cards[0]
        if street == "dealt":
            # A game's word for a hand, such as "dominated", may depend on the other hands.
            is_word = isinstance(fact.what, Word) and fact.what.alone.endswith("({hand})")
            is_open = is_word and getattr(fact.what, "name", "") in self.game.words
            is_mine = fact.is_asked and fact.is_mine
            if is_mine and not is_open and self.holding.is_whole:
                raise Unclear("Your cards are known. Whose are these, or on which street?", fact)
            is_unclear = isinstance(fact.what, Made) and fact.what.category != "pair"
            return View(hand, seat, when="preflop" if is_unclear else "")
        how = fact.when.how if fact.when else "by"
        when = f"{'on' if street == 'flop' else how} the {street}"
        if isinstance(fact.what, Count | Cards) and self._is_board_alone(fact):
            if not (fact.is_mine or (fact.verb == "hit" and self._are_cards_known(fact.who))):
                raise Unclear("Do you mean in the hand, or with the board?", fact)
            first = street if how == "on" else self._after(self.now)
            piles = STREETS[STREETS.index(first) : STREETS.index(street) + 1]
            if not piles:
                raise Unclear("That street is already dealt.", fact)
            cards = "board" if piles == STREETS else " + ".join(piles)
            size = size_of(cards, self.game)
            return View(cards, size, when=when, verb="hit", more_will_do=how == "by")
        size = seat + CARDS_AT[street]
        verb = "make" if is_a_late_event(fact, street) else "have"
        return View(hand, size, BOARD_AT[street], when, verb, more_will_do=street != "flop")

    def _are_cards_known(self, who: Who | None) -> bool:
        holders = [fact.who for fact in self.meaning.known if isinstance(fact.what, Cards)]
        return who == Who("opponent") and who in holders

    def _zone_view(self, fact: Fact, zone: str) -> View:
        if zone == "board" and fact.when and fact.when.street in ("flop", "turn"):
            street = fact.when.street
            when = f"by the {street}"
            if fact.is_asked and fact.when.how == "on" and street == "turn":
                raise Unclear("Do you mean by the turn, or with the turn card itself?", fact)
            return View(BOARD_AT[street], CARDS_AT[street], when=when, is_zone=True)
        if fact.when and fact.when not in (When("by", "river"), When("by", "showdown")):
            if fact.when.street != zone:
                raise Unclear("This names two different streets.", fact)
        elif fact.when and zone not in ("board", "river"):
            raise Unclear("This names two different streets.", fact)
        return View(zone, size_of(zone, self.game), is_zone=True)

    def _after(self, street: str) -> str:
        if street == "river":
            raise Unclear("The whole board is dealt, so there is no card to come.")
        return TIMES[TIMES.index(street) + 1]

    def _street(self, fact: Fact) -> str:
        if fact.when:
            street = fact.when.street
            return (
                self._after(self.now) if street == "next" else street.replace("showdown", "river")
            )
        if not fact.is_asked:
            return "dealt"
        if self.is_whole_hand:
            return "river"
        if fact.is_in_hand and isinstance(fact.what, Made) and self.game.poker.use:
            return "dealt"
        is_own = fact.is_mine
        if isinstance(fact.what, Word) and fact.what.with_board:
            is_to_be_made = is_own and self.now != "dealt" and fact.what.name not in DATA["draws"]
            if is_to_be_made or fact.what.name in DATA["five_cards"]:
                return "river"
            return (
                self._after(self.now)
                if is_own and self.now != "river"
                else latest(self.now, "flop")
            )
        if isinstance(fact.what, Made):
            is_dealt = fact.verb in ("dealt", "start") or (
                fact.what.category in ("pair", "high_card")
                and self.now == "dealt"
                and fact.verb != "make"
            )
            if is_dealt and not (is_own and self.holding.is_known) and fact.verb != "hit":
                return "dealt"
            return (
                self.now if fact.verb == "have" and not is_own and self.now != "dealt" else "river"
            )
        is_to_come = fact.verb in ("hit", "come", "see", "make") or self.holding.is_known
        is_later = is_own and is_to_come and fact.verb not in ("have", "be", "dealt")
        is_later = is_later and bool(fact.verb or getattr(fact.what, "amount", True))
        is_count = isinstance(fact.what, Count | Cards)
        if not (is_count and is_later and self.meaning.known):
            return "dealt"
        if self.now == "dealt" and not fact.verb and not self.holding.is_whole:
            raise Unclear("Is that in your hand, or on the board?", fact)
        return "river"

    def _is_board_alone(self, fact: Fact) -> bool:
        """Whether a count on a street leaves out the hand: "hit an ace", but "have five hearts"."""
        if isinstance(fact.what, Count) and fact.what.is_further:
            return True
        if isinstance(fact.what, Count) and isinstance(fact.what.of, Word):
            return False
        if fact.verb in ("have", "make"):
            return False
        if fact.verb in ("hit", "come", "see") or (fact.when and fact.when.how == "on"):
            return True
        amount = getattr(fact.what, "amount", None)
        if self.holding.is_known and (amount is None or amount.least <= 1):
            return True
        raise Unclear("Do your own cards count? Say have if they do, and hit if not.", fact)

    def test(self, fact: Fact, view: View, earlier: list[Fact]) -> Said:
        if isinstance(fact.what, Word) and fact.what.name in DATA["five_cards"]:
            # A royal on the board is everyone's.
            with_board = fact.what.with_board if self.game.poker.use else ""
            fact = replace(fact, what=replace(fact.what, with_board=with_board))
        if (
            isinstance(fact.what, Word)
            and fact.what.name in DATA["draws"]
            and view.board == "board"
        ):
            raise Unclear("At the river there is no draw. Ask for the hand that it makes.", fact)
        if isinstance(fact.what, Word) and fact.what.name == "paired" and view.board:
            fact = replace(fact, what=Made("pair"))  # To pair is not to see the board pair.
        if fact.what == OVERCARD and fact.verb == "have" and not fact.is_asked and fact.is_mine:
            raise Unclear("Is the overcard in your hand, or on the board? Give the cards.", fact)
        if fact.what == SET_OR_BETTER and fact.is_asked:
            taken = "a set or better is taken to mean that another card of your rank comes"
            self.doubts.append(Doubt(taken, "any hand of three of a kind or better"))
            if self.is_other_way:
                trips = "category({hand}, {board}) >= trips"
                fact = replace(fact, what=replace(SET_OR_BETTER, with_board=trips))
        said = super().test(fact, view, earlier)
        if view.verb != "make":
            return said
        before = TIMES[TIMES.index(self._street(fact)) - 1]
        if TIMES.index(before) > TIMES.index(self.now):
            if len(self.meaning.asked) > 1 or not fact.is_mine or self.now == "dealt":
                raise Unclear("Do you mean by that street, or with that very card?", fact)
            sooner = replace(view, board=BOARD_AT[before], size=view.size - 1)
            self.givens.append(f"not ({super().test(fact, sooner, earlier).formal})")
            self.remarks.append(f"this takes it that the {before} has come and missed")
        return said

    def made(self, made: Made, fact: Fact, view: View) -> Said:
        english = hand_name(made)
        if made.bound == "over" or view.size == 1:
            return super().made(made, fact, view)
        if made.category == "pair" and view.size == 2 and not view.is_zone:
            more = "+" if made.bound == "least" else ""
            pair = made.lead * 2 + more
            return Said(f"{view.hand} is {pair}", pair) if made.lead else self._paired(view)
        if made == Made("pair", "least") and view.is_zone and view.size == self.hand_size():
            taken = "a straight or a flush with no pair in it is left out"
            self.doubts.append(Doubt(taken, "them"))
            if not self.is_other_way:
                return Said(f"paired({view.hand})", "a pair")
        if made == Made("high_card") and not view.board:
            return Said(f"not paired({view.hand})", "unpaired cards")
        if made == Made("pair") and not view.board:
            return Said(f"paired({view.hand})", english)
        if view.is_zone and made.category == "high_card" and made.lead and not made.bound:
            return Said(f"high({view.hand}) == {made.lead}", english)
        is_own = fact.is_asked and view.hand == "hero" and self.holding.is_known
        if is_own and view.board and made.category == "pair" and self.holding.is_unpaired:
            if made.lead and not made.bound:
                return Said(f"count({view.cards}, {made.lead}) >= 2", english)
            if made == Made("pair"):
                taken = "a pair is taken to mean that at least one of your own cards is paired"
                self.doubts.append(Doubt(taken, "any pair or better, even on the board"))
                if not self.is_other_way:
                    return Said(f"hits(hero, {view.board})", english)
                return Said(f"category(hero, {view.board}) >= pair", english)
        if is_own and view.board and self.holding.is_unpaired and made in _WITH_SHARED_CARDS:
            self.remarks.append(f"cards that match on the board alone count towards {english}")
        is_drawing = is_own or (fact.is_asked and self._are_cards_known(fact.who))
        return (is_drawing and self.completed(made, view)) or super().made(made, fact, view)

    def _paired(self, view: View) -> Said:
        return Said(f"paired({view.hand})", POCKET_PAIR.spoken)
