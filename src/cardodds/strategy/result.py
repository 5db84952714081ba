"""A whole strategy, in every form that it can be printed in."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cardodds.prose import counted
from cardodds.render.blocks import Block, Lines
from cardodds.render.data import figure_data
from cardodds.render.plots import SCHEMA, STYLE, Spec
from cardodds.render.printable import Printable
from cardodds.strategy import layout, plot
from cardodds.strategy.model import Choice, Grid, Option, Situation

_TITLE_WIDTH = 60


@dataclass(frozen=True, repr=False)
class Strategy(Printable):
    """The best option at each of a play's `choices`. Every value is a mean of the `goal`."""

    goal: str
    maximises: bool
    choices: Sequence[Choice]

    @property
    def aim(self) -> str:
        return f"Best play, to {'maximise' if self.maximises else 'minimise'} {self.goal}"

    def by_heading(self) -> dict[str, Choice]:
        varies_players = len({choice.players for choice in self.choices}) > 1
        headed = {}
        for choice in self.choices:
            where = [f"{name} {size}" for name, size in choice.sizes.items()]
            if varies_players:
                where.append(counted(choice.players or 0, "player"))
            place = ", ".join([*where, f"line {choice.line}"])
            heading = f"{place[0].upper()}{place[1:]}: {choice.text}"
            while heading in headed:
                heading += ", again"  # Two choices may share a line.
            headed[heading] = choice
        return headed

    def blocks(self) -> list[Block]:
        if not self.choices:
            return [Lines(["There is no strategy, since no choice comes up in these deals."])]
        blocks: list[Block] = [Lines([f"{self.aim}. A value is the mean of that."], "lead")]
        for heading, choice in self.by_heading().items():
            blocks += layout.blocks_of(choice, heading)
        return blocks

    def to_dict(self) -> dict[str, Any]:
        choices = [_choice_data(choice) for choice in self.choices]
        return {"goal": self.goal, "maximises": self.maximises, "choices": choices}

    def records(self) -> list[dict[str, Any]]:
        """A line for each option in each situation."""
        records = []
        for choice in self.choices:
            for number, situation in enumerate(choice.situations, start=1):
                shared = _place_data(choice) | {"situation": number, "seen": situation.seen}
                shared["chance"] = float(situation.chance)
                for option in situation.options:
                    records.append(shared | {"best": option is situation.best} | _data(option))
        return records

    def plot_spec(self, setting: str = "") -> Spec:
        """The chart as Vega-Lite, with the `setting` under its title."""
        title = {"text": textwrap.wrap(self.aim, _TITLE_WIDTH), "subtitle": setting}
        return {"$schema": SCHEMA, "title": title, **plot.panels_of(self.by_heading()), **STYLE}


def _place_data(choice: Choice) -> dict[str, Any]:
    sizes = {"sizes": dict(choice.sizes)} if choice.sizes else {}
    return {**sizes, "players": choice.players, "line": choice.line}


def _choice_data(choice: Choice) -> dict[str, Any]:
    return _place_data(choice) | {
        "text": choice.text,
        "moves_to": choice.moves_to,
        "folded": choice.is_folded,
        "grids": [_grid_data(grid) for grid in choice.grids],
        "situations": [_situation_data(each) for each in choice.situations],
        "unlisted": choice.unlisted,
    }


def _grid_data(grid: Grid) -> dict[str, Any]:
    return {
        "when": grid.when,
        "side": grid.side,
        "top": grid.top,
        "rows": list(grid.rows),
        "columns": list(grid.columns),
        "cells": [[list(rule) for rule in row] for row in grid.cells],
        "sentences": list(grid.sentences),
    }


def _situation_data(situation: Situation) -> dict[str, Any]:
    exception = {"charted": situation.charted.name} if situation.charted else {}
    return {
        "seen": dict(situation.seen),
        **figure_data("chance", situation.chance),
        "best": situation.best.name,
        **exception,
        "options": [_data(option) for option in situation.options],
    }


def _data(option: Option) -> dict[str, Any]:
    keeps = {"keeps": option.keeps} if option.keeps else {}
    return {"option": option.name, **keeps, **figure_data("value", option.value)}
