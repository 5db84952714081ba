"""A game's seats and zones, with no board: skat, blackjack, draw poker."""

from dataclasses import replace

from cardodds.english.kinds import size_of
from cardodds.english.lexicon import DATA, USUAL, families_of
from cardodds.english.meaning import (
    HOW_MANY,
    ME,
    NONE,
    Amount,
    Cards,
    Fact,
    Outcome,
    Said,
    Unclear,
    Who,
    Word,
    compared,
    groups,
)
from cardodds.english.scenes.describing import join_descriptions
from cardodds.english.scenes.people import name_the_people
from cardodds.english.scenes.scene import Scene
from cardodds.english.scenes.views import Subject, View
from cardodds.prose import counted

# The English has a place for the s of "he wins".
_OUTCOMES = {
    "win": Said("mean(share({}))", "win{s}"),
    "outright": Said("wins({})", "win{s} outright"),
    "tie": Said("ties({})", "tie{s}"),
    "best": Said("best({})", "win{s} or tie{s}"),
    "lose": Said("not best({})", "lose{s}"),
}
_OPPONENT = Who("opponent")


class Table(Scene):
    is_dealt_at_once = True

    def arrange(self) -> None:
        for key in ("game", "poker", "is_poker", "from_deck", "opening"):
            self.take(key)
        self._place_the_ace()
        if self.is_dealt_at_once:
            join_descriptions(self.meaning)
        self.check_sizes()
        for fact in self.meaning.facts:
            if fact.verb == "show" and fact.who is None:
                if "upcard" not in self.game.zones:
                    raise Unclear("Who shows this?", fact)
                fact.who = Who("upcard", is_zone=True)
        self._seat_the_sides()
        name_the_people(self.meaning, self.game, self.is_table_given)
        if self.game.name != USUAL["game"]:
            self.options["game"] = self.game.name
        extras = []
        if players := self.take("players"):
            self.options["players"] = players
            extras.append(counted(players, "player"))
        elif self._is_table_assumed():
            is_a_duel = self._is_showdown() or Who("both of us") in (
                f.who for f in self.meaning.known
            )
            if self.game.seats.default == 2 and not is_a_duel:
                raise Unclear("How many players are there? Add “9 players”, or “heads up”.")
            taken = f"the table is taken to have {counted(self.game.seats.default, 'player')}"
            self.remarks.append(f"{taken}. For another size, add “9 players”")
        extras += self.changes_to_the_pack()
        is_built_in = self.game.name in DATA["valued"]["GAME"] or families_of(self.game)[1:]
        title = self.game.title if is_built_in else "this game"
        self.opening = f"in {title} with {' and '.join(extras)}" if extras else f"in {title}"

    def _place_the_ace(self) -> None:
        """Where low hands win, "eight or lower" may take in the ace."""
        ace = self.meaning.setting.get("ace")
        is_played_low = self.game.poker.is_split or "straight" not in self.game.poker.order
        if self.take("is_ranked") and is_played_low and not self.take("ace"):
            raise Unclear("Is the ace high or low? Add “aces high” or “aces low”.")
        if ace == "high" and self.game.deck.ranks[-1] == "A":
            self.take("ace")

    def check_sizes(self) -> None:
        """A number of cards that the game deals anyway says nothing new."""
        self.take("first")
        if (size := self.take("drawn")) not in (None, *self.game.seats.cards[:1]):
            raise Unclear(f"A hand of {self.game.title} is not {counted(size, 'card')}.")
        if size and not any(map(self._may_be_of_a_hand, self.meaning.facts)):
            raise Unclear(f"Which {counted(size, 'card')} do you mean?", self.meaning.facts[0])

    def _may_be_of_a_hand(self, fact: Fact) -> bool:
        """Or of a zone that is as large as one."""
        if fact.who and fact.who.is_zone:
            return self.game.zones.get(fact.who.name) in self.game.seats.cards[:1]
        is_on_a_street = fact.when is not None and fact.when.street != "dealt"
        is_a_texture = isinstance(fact.what, Word) and not fact.what.with_board
        return bool(fact.who) or not (is_on_a_street and is_a_texture)

    def _is_table_assumed(self) -> bool:
        is_open = self.game.seats.fewest < self.game.seats.most and not self.is_table_given
        people = [fact.who for fact in self.meaning.facts if fact.who]
        return is_open and any(who.amount or who.name.endswith("everyone") for who in people)

    def _seat_the_sides(self) -> None:
        """Give each hand of a match-up a seat, and find whose win is asked for."""
        known = self.meaning.known
        subject = self.take("subject")
        if self.meaning.wanted == "equity" and known[1:] and known[-1].joiner != "VS":
            subject = subject or known[-1]  # The equity of the queens.
        earlier = [fact for fact in known if subject and _is_named_again(fact, subject)]
        if earlier and any(fact.joiner == "VS" for fact in known):
            known.remove(subject)
            self.meaning.asked = self.meaning.asked or [Fact(0, 0, what=Outcome("win"))]
        rivals = [group for group in groups(known) if group[0].joiner == "VS"]
        seated = any(fact.who == _OPPONENT and fact.joiner != "VS" for fact in known[:2])
        first = 3 if seated and len(known) > 2 else 2
        for seat, group in enumerate(rivals, first):
            for fact in group:
                fact.who = _OPPONENT if seat == 2 else Who(f"p{seat}")
        if rivals:
            self.take("is_close")
        hands = first + len(rivals) - 1
        if rivals and self.meaning.setting.get("players", hands) > hands:
            message = "Do you mean who wins, or how often both hands are dealt at that table?"
            raise Unclear(message, rivals[0][0])
        if first + len(rivals) > 3:
            self.meaning.setting.setdefault("players", first + len(rivals) - 1)
        is_of_board = all(fact.is_of_zone or fact.when for fact in self.meaning.asked)
        if rivals and not (self._is_showdown() or is_of_board):
            raise Unclear("Do you mean who wins, or how often both hands are dealt?", rivals[0][0])
        for fact in self.meaning.asked if earlier else []:
            fact.who = earlier[0].who
        self.take("against")

    def _is_showdown(self) -> bool:
        whats = [fact.what for fact in self.meaning.asked]
        is_outcome = any(isinstance(what, Outcome) and what.name in _OUTCOMES for what in whats)
        return is_outcome or self.meaning.wanted == "equity"

    def asked(self) -> Said:
        asked = self.meaning.asked
        if self._is_showdown():
            return self._showdown()
        if [fact.who for fact in asked] == [Who("one of us"), Who("other")]:
            return self._either_way_round(*asked)
        self._check_whose(asked[0])
        people = {fact.who for fact in self.meaning.known if not fact.is_of_zone}
        if people and not people & {None, ME} and not any(fact.who for fact in asked):
            raise Unclear("Whose cards is this about?", asked[0])
        return super().asked()

    def _check_whose(self, asked: Fact) -> None:
        """In "partner has four spades with 12 points", the points may be either's."""
        for fact in self.meaning.known:
            is_after = fact.joiner == "WITH" and fact.start > asked.start
            is_anyones = is_after and not (fact.who or fact.verb or "flop" in self.game.zones)
            if is_anyones and not asked.is_mine:
                raise Unclear("Whose cards are these?", fact)

    def _showdown(self) -> Said:
        asked = self.meaning.asked or [Fact(0, 0, what=Outcome("win"))]
        fact = asked[0]
        if len(asked) > 1 or not isinstance(fact.what, Outcome) or fact.denied:
            raise Unclear("Ask for one of winning, tying and losing.", fact)
        if fact.when and fact.when.street not in ("dealt", "showdown", "river"):
            raise Unclear("A hand is won only at the showdown.", fact)
        if not any(each.is_mine or each.who == Who("both of us") for each in self.meaning.known):
            raise Unclear("Which cards do you hold?")
        is_ours = fact.who == Who("we") and fact.what.name == "tie"
        subject = self.subject(replace(fact, who=ME) if is_ours else fact)
        if subject.frame != "{}" or fact.is_of_zone:
            raise Unclear("Ask how one player does.", fact)
        formal, verb = _OUTCOMES[fact.what.name]
        if fact.what.name == "win":
            self.is_equity = True
            self.remarks.append("a split pot counts as that share of a win, so this is the equity")
        verb = verb.format(s="" if subject.is_plural else "s")
        return Said(formal.format(subject.hand), f"The chance that {subject.english} {verb}")

    def _either_way_round(self, one: Fact, other: Fact) -> Said:
        ways = [
            [self.clause([replace(one, who=first)]), self.clause([replace(other, who=second)])]
            for first, second in ((ME, _OPPONENT), (_OPPONENT, ME))
        ]
        formal = " or ".join(f"({a.formal}) and ({b.formal})" for a, b in ways)
        first, second = (said.english.partition(" has ")[2] for said in (ways[1][0], ways[0][1]))
        return Said(formal, f"The chance that one of us has {first} and the other has {second}")

    def subject(self, fact: Fact) -> Subject:
        who = fact.who or ME
        if fact.verb == "show" and who.name in self.game.unions and who.name != "board":
            who = Who(self.game.unions[who.name][0], is_zone=True)  # What the dealer shows.
        names = self.game.seats.names
        if who.amount and who.amount.bare:
            self.remarks.append(f"{who.amount.least} is taken to mean exactly so many {who.name}")
        if who.amount:
            return _some(who.name, who.amount, self.members(who.name))
        if who.is_zone:
            said = self.game.sayings.get(who.name, [who.name.replace("+", "and")])[0]
            return Subject(f"the {said}", who.name)
        if who.name == "everyone":
            return Subject("every player", "p", "all({} for p in players)")
        if who.name == "every opponent":
            return Subject("each opponent", "p", f"all({{}} for p in {self.members('opponents')})")
        if who.name == "not everyone":
            return Subject("not every player", "p", "not all({} for p in players)")
        if who.name in names:
            return Subject(who.name, who.name)
        if who == ME:
            return Subject("you", "hero", is_plural=True)
        if who == _OPPONENT:
            return Subject("your opponent", "villain")
        if who.name == "both of us":
            return Subject("we both", "p", "all({} for p in [hero, villain])", is_plural=True)
        if who.name in self.game.seat_index:
            return Subject("against", who.name)
        raise Unclear(f"Who is that in {self.game.title}?", fact)

    def members(self, group: str) -> str:
        """The players or the opponents, in the formal language."""
        return group

    def clause(self, group: list[Fact]) -> Said:
        formal, english = super().clause(group)
        return Said(formal, english.replace("against has ", "against "))

    def view(self, fact: Fact, hand: str) -> View:
        if fact.when and fact.when.street != "dealt":
            raise Unclear(f"There is no such time in {self.game.title}.", fact)
        if fact.verb in ("draw", "hit") and self.meaning.known:
            raise Unclear("Say which cards are kept, and how many are drawn.", fact)
        is_mine_known = any(each.is_mine for each in self.meaning.known)
        is_more = fact.verb in ("get", "dealt") or self.game.seats.cards[0] == 2
        if fact.is_asked and fact.is_mine and is_mine_known and is_more:
            raise Unclear("Cards that come after the deal cannot be asked about in English.", fact)
        if fact.is_of_zone:
            return View(hand, size_of(hand, self.game), is_zone=True)
        return View(hand, self.game.seats.cards[0] * len(hand.split("+")))

    def test(self, fact: Fact, view: View, earlier: list[Fact]) -> Said:
        if isinstance(fact.what, Cards) and fact.what.is_range and view.size != 2:
            raise Unclear("That is a hand of two cards.", fact)
        return super().test(fact, view, earlier)


def _is_named_again(fact: Fact, subject: Fact) -> bool:
    """QsQd are "the queens"."""
    if isinstance(fact.what, Cards) and isinstance(subject.what, Cards) and fact is not subject:
        ranks = tuple(item[0] for item in fact.what.items)
        return subject.what.items in (fact.what.items, ranks)
    return fact.what == subject.what and fact is not subject


def _some(group: str, amount: Amount, members: str) -> Subject:
    """So many of the players or the opponents."""
    loop = f"({{}} for p in {members})"
    one = group.removesuffix("s")
    if amount == HOW_MANY:
        return Subject(f"how many {group}", "p", f"count{loop}", is_plural=True)
    if amount == Amount(1):
        return Subject(f"at least one {one}", "p", f"any{loop}")
    if amount == NONE:
        return Subject(f"no {one}", "p", f"not any{loop}")
    formal, words = compared(f"count{loop}", amount)
    is_one = words.endswith(" 1")
    return Subject(f"{words} {one if is_one else group}", "p", formal, is_plural=not is_one)
