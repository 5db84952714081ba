"""What a question says of your own hole cards."""

from dataclasses import dataclass, replace

from cardodds.english.kinds import kind_of
from cardodds.english.lexicon import DATA, POCKET_PAIR
from cardodds.english.meaning import (
    ME,
    MY_SUIT,
    Cards,
    Count,
    Fact,
    Kind,
    Made,
    Meaning,
    Token,
    Unclear,
    Who,
    Word,
)

_SUITS = {suit[0]: suit for suit in DATA["valued"]["SUIT"]}


@dataclass(frozen=True)
class Holding:
    meaning: Meaning

    @property
    def _held(self) -> list[object]:
        return [fact.what for fact in self.meaning.known if fact.is_mine and not fact.denied]

    @property
    def is_known(self) -> bool:
        return any(fact.is_mine or fact.who == Who("both of us") for fact in self.meaning.known)

    @property
    def is_known_alone(self) -> bool:
        """Whether there are other players, of whom less is known."""
        people = [fact for fact in self.meaning.known if not fact.is_of_zone]
        return bool(self._held) and len(people) != self.meaning.setting.get("players", 2)

    @property
    def is_whole(self) -> bool:
        return any(isinstance(what, Cards) and what.size > 1 for what in self._held)

    @property
    def is_unpaired(self) -> bool:
        denied = [fact.what for fact in self.meaning.known if fact.is_mine and fact.denied]
        if any(what in (Made("pair"), POCKET_PAIR) for what in denied):
            return True
        for what in self._held:
            match what:
                case Cards(items=items, is_range=is_range):
                    ranks = list(items[0][:2]) if is_range else [item[0] for item in items]
                    return len(set(ranks)) == len(ranks) == 2 and ranks[0] != "["
                case Word(alone=formal) if formal.startswith(("not paired", "suited", "connected")):
                    return True
        return False

    def check_is_one_hand(self, size: int) -> None:
        """A second hand is someone else's, though nothing says whose."""
        mine = [fact for fact in self.meaning.known if fact.is_mine and fact.joiner != "VS"]
        hands = [fact for fact in mine if isinstance(fact.what, Cards) and fact.what.size == size]
        is_match = self.meaning.setting.get("subject") or self.meaning.wanted == "equity"
        if len(hands) > 1 and not is_match and hands[1].joiner != "OR":
            raise Unclear("Whose cards are these?", hands[1])

    def name_the_suit(self) -> None:
        """Put the suit that is held wherever "my suit" stands."""
        for fact in list(self.meaning.facts):
            if isinstance(fact.what, Count) and fact.what.of == MY_SUIT:
                fact.what = replace(fact.what, of=self._suit(fact))

    def _suit(self, fact: Fact) -> Kind:
        for what in self._held:
            match what:
                case Count(of=Kind(members=(suit,)) as kind) if suit in _SUITS.values():
                    return kind
                case Cards(items=(one, other)) if one[1:] and one[1:] == other[1:]:
                    return kind_of(Token("SUIT", _SUITS[one[1:]]))
        if not any(map(_is_suited, self._held)):
            raise Unclear("Which is your suit? Say that you hold suited cards.", fact)
        hearts = kind_of(Token("SUIT", "hearts"))  # Any suit gives the same figure.
        self.meaning.known.append(Fact(0, 0, who=ME, what=Count(hearts, None)))
        return hearts


def _is_suited(what: object) -> bool:
    if isinstance(what, Cards):
        return what.is_range and what.pattern.endswith("s")
    return isinstance(what, Word) and what.alone.startswith("suited")
