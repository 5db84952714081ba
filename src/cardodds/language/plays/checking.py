"""Give a play's statements their meaning, and lay them out as steps."""

from collections.abc import Callable
from dataclasses import replace

from cardodds.cards.game import Game
from cardodds.errors import QuestionError, suggestion
from cardodds.language.checker import Checker
from cardodds.language.coercion import CARD_TYPES, Typed, coerce, piles
from cardodds.language.lexer import split_outside_brackets
from cardodds.language.place import Place
from cardodds.language.plays import flow, steps, zones
from cardodds.language.plays.parsing import Statement, parse_play
from cardodds.language.plays.steps import Branch, Goal, Jump, Let, Piles, Play, Played, Step
from cardodds.language.question import check_question
from cardodds.language.syntax import parse_expression
from cardodds.language.tree import TRUE, Expr, Type, number, test
from cardodds.language.vocabulary import GROUPS, KEYWORDS

_SETTINGS = ("see", "maximise", "minimise")
_LATER = -1
"""The target of a jump until its block has ended."""


def read_played(question: str, play: str, game: Game, source: str = "the play") -> Played:
    """Check a play, and a question about how it ends."""
    if not isinstance(play, str):
        raise QuestionError(f"a play is text, not {type(play).__name__}")
    statements = parse_play(play, source)
    builder = _Builder(zones.lay_out(statements, game))
    builder.block([each for each in statements if each.kind not in _SETTINGS])
    builder.land(builder.stops)
    checked = Play(
        text=play,
        piles=builder.piles,
        steps=tuple(builder.steps),
        seen=builder.seen([each for each in statements if each.kind == "see"]),
        goal=builder.goal([each for each in statements if each.kind in ("maximise", "minimise")]),
        variables={name: expr.type for name, expr in builder.checker.variables.items()},
    )
    # An answer gives the sizes of the question's ranges only.
    builder.checker.ranges.clear()
    played = Played(check_question(question, builder.checker), checked)
    flow.check(played)
    return played


class _Builder:
    def __init__(self, table: Piles) -> None:
        self.piles = table
        self.checker = Checker(table.game)
        self.steps: list[Step] = []
        self.stops: list[int] = []
        self._breaks: list[list[int]] = []

    def block(self, statements: list[Statement]) -> None:
        rules: dict[str, Callable[[Statement], None]] = {
            "draw": self._draw,
            "move": self._move,
            "pick": self._move,
            "shuffle": self._move,
            "let": self._let,
            "while": self._while,
            "repeat": self._repeat,
            "break": self._break,
            "stop": lambda statement: self.stops.append(self._add(Jump(statement.place, _LATER))),
            "choose": self._choose,
        }
        waiting = statements[::-1]
        while waiting:
            statement = waiting.pop()
            if statement.kind == "if":
                self._if(statement, waiting)
            elif statement.kind in rules:
                rules[statement.kind](statement)
            elif statement.kind in _SETTINGS:
                message = f"{statement.kind} holds for the whole play"
                raise statement.place.error(message, "Move it out of this block, to the top.")
            else:
                raise statement.place.error(f"this {statement.kind} follows no if")

    def _add(self, step: Step) -> int:
        self.steps.append(step)
        return len(self.steps) - 1

    def land(self, jumps: list[int]) -> None:
        """Point these jumps and branches at whatever comes next."""
        for at in jumps:
            step = self.steps[at]
            if isinstance(step, Branch):
                self.steps[at] = replace(step, otherwise=len(self.steps))
            else:
                self.steps[at] = Jump(step.place, len(self.steps))

    def _typed(self, place: Place) -> Typed:
        return self.checker.check(parse_expression(place), {})

    def _wanted(self, place: Place, type: Type) -> Expr:
        return coerce(self._typed(place), type, self.piles.game)

    def _target(self, zone: Place) -> str:
        self.checker.named(zone, {})  # A seat that takes cards must be at the table.
        return zones.target_pile(zone, self.piles.dealt)

    def _draw(self, statement: Statement) -> None:
        zone = statement.parts["zone"]
        pile = self._target(zone)
        if pile == self.piles.stock:
            raise zone.error("cards are drawn from the stock, not to it")
        self._add(steps.Draw(statement.place, self._count(statement), pile))

    def _count(self, statement: Statement) -> Expr:
        return self._wanted(statement.parts["count"], Type.NUMBER)

    def _move(self, statement: Statement) -> None:
        parts = statement.parts
        cards = self._wanted(parts["cards"], Type.CARDS)
        for pile in piles(cards):
            if pile.op == "zone" and pile.value not in self.piles.game.varying:
                raise parts["cards"].error("cards cannot be moved from a zone as it was dealt")
        pile_name = self._target(parts["zone"]) if "zone" in parts else self.piles.stock
        count = self._count(statement) if "count" in parts else None
        if statement.kind == "pick":
            self._add(steps.Pick(statement.place, cards, pile_name, count, "up_to" in parts))
        else:
            self._add(steps.Move(statement.place, cards, pile_name, count))

    def _let(self, statement: Statement) -> None:
        name = statement.parts["name"]
        value = self._typed(statement.parts["value"])
        if name.text in (*KEYWORDS, *GROUPS) or zones.has_meaning(name.text, self.piles.game):
            raise name.error(f"{name.brief} already has a meaning", "Choose another name.")
        if value.type in (*CARD_TYPES, Type.SET, Type.TUPLE):
            message = f"a variable holds a number, yes or no, or a rank, not {value.type.phrase}"
            raise value.place.error(message, "To keep cards, move them to a zone.")
        variable = self._variable(name.text, value.type)
        self._add(Let(statement.place, name.text, coerce(value, variable.type, self.piles.game)))

    def _variable(self, name: str, type: Type) -> Expr:
        """A variable has the type of the first value that it is given."""
        return self.checker.variables.setdefault(name, Expr("variable", type, value=name))

    def _branch(self, statement: Statement) -> int:
        condition = self._wanted(statement.parts["test"], Type.BOOL)
        return self._add(Branch(statement.place, condition, _LATER))

    def _if(self, statement: Statement, waiting: list[Statement]) -> None:
        ends = []
        while statement.kind != "else":
            branch = self._branch(statement)
            self.block(statement.body)
            has_more = bool(waiting) and waiting[-1].kind in ("elif", "else")
            if has_more:
                ends.append(self._add(Jump(statement.place, _LATER)))
            self.land([branch])
            if not has_more:
                break
            statement = waiting.pop()
        else:
            self.block(statement.body)
        self.land(ends)

    def _while(self, statement: Statement) -> None:
        self._loop(statement, self._branch(statement))

    def _repeat(self, statement: Statement) -> None:
        place = statement.place
        name = f"repeats left after {place.source.rpartition(', ')[2] if place.source else ''}"
        # Two repeats on one line each need a count.
        while name in self.checker.variables:
            name += "'"
        count = self._count(statement)
        self._add(Let(place, name, count, is_count=True))
        left = self._variable(name, Type.NUMBER)
        if count.op == "const" and count.value >= 1:
            # The first turn is sure to come, and so is any variable that it sets.
            self._add(Jump(place, len(self.steps) + 2))
        head = self._add(Branch(place, test("<", number(0), left), _LATER))
        self._add(Let(place, name, Expr("add", Type.NUMBER, (left, number(-1)))))
        self._loop(statement, head)

    def _loop(self, statement: Statement, head: int) -> None:
        self._breaks.append([head])
        self.block(statement.body)
        self._add(Jump(statement.place, head))
        self.land(self._breaks.pop())

    def _break(self, statement: Statement) -> None:
        if not self._breaks:
            raise statement.place.error("this break is in no loop", "To end the play, write stop.")
        self._breaks[-1].append(self._add(Jump(statement.place, _LATER)))

    def _choose(self, statement: Statement) -> None:
        # The conditions are read before any option's body can set a variable.
        tests = [
            self._wanted(each.parts["test"], Type.BOOL) if "test" in each.parts else TRUE
            for each in statement.body
        ]
        at = self._add(Jump(statement.place, _LATER))
        options: list[steps.Option] = []
        ends = []
        for option, condition in zip(statement.body, tests, strict=True):
            name = option.parts["name"]
            if any(name.text == earlier.name for earlier in options):
                raise name.error(f"two options are called {name.brief}")
            options.append(steps.Option(name.text, condition, len(self.steps)))
            self.block(option.body)
            ends.append(self._add(Jump(option.place, _LATER)))
        self.steps[at] = steps.Choose(statement.place, tuple(options))
        self.land(ends)

    def seen(self, statements: list[Statement]) -> frozenset[str]:
        game, dealt = self.piles.game, self.piles.dealt
        joined = {game.unions[name][-1]: parts for name, parts in dealt.unions.items()}
        first = dealt.layout(dealt.seats.most)
        seen = {pile for pile in self.piles.names if pile not in first and pile not in joined}
        for statement in statements:
            for zone in split_outside_brackets(statement.parts["zones"], r"\s*[,+]\s*|\s+"):
                named = zones.piles_of(zone.text, game)
                if not named and zone.text != "and":
                    hint = suggestion(zone.text, [*self.piles.names.values(), *game.unions])
                    raise zone.error(f"there is no zone called {zone.brief}", hint)
                self.checker.named(zone, {})
                seen.update(named)
        # Whoever sees all the parts of a join sees what is drawn to it.
        seen |= {own for own, parts in joined.items() if seen.issuperset(parts)}
        return frozenset(seen | {Game.as_dealt(pile) for pile in seen})

    def goal(self, statements: list[Statement]) -> Goal | None:
        if len(statements) > 1:
            raise statements[1].place.error("a play has one goal", "Add the two, with weights.")
        for statement in statements:
            value = self._wanted(statement.parts["value"], Type.NUMBER)
            return Goal(value, statement.parts["value"], statement.kind == "maximise")
        return None
