"""The same pocket pair, deal after deal. Only a play can remember which pair came first."""

from cardodds.english.lexicon import USUAL
from cardodds.english.meaning import Said, Unclear
from cardodds.english.scenes.scene import Scene

_STEPS = """\
let pair_rank = high(hand)
let same = paired(hand)
repeat {more}:
    shuffle hand
    draw 2 to hand
    let same = same and paired(hand) and high(hand) == pair_rank"""


class Again(Scene):
    streak = 0

    def arrange(self) -> None:
        for key in ("same_again", "game", "poker", "is_poker"):
            self.take(key)
        self.streak = self.take("streak", 0)
        first, *others = self.meaning.facts
        is_plain = first.is_mine and not (others or first.denied or first.when)
        if self.streak < 2 or not is_plain or self.game.name != USUAL["game"]:
            raise Unclear("Ask only for the same pocket pair so many hands in a row.")
        self.options |= {"deal": "hand=2", "play": _STEPS.format(more=self.streak - 1)}
        self.opening = f"in {self.game.title}"
        self.remarks.append("any pair will do. For one pair, ask for “aces twice in a row”")

    def asked(self) -> Said:
        return Said("same", f"The chance that you get the same pair {self.streak} times in a row")
