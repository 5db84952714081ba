"""The typed entry: known cards and weighted ranges in, typed weights out."""

import inspect
from dataclasses import fields
from fractions import Fraction

import oracle
import pytest
from effort import seeds
from spots import random_spot, shares

import cardodds
from cardodds.cards.ranges import HandRange, Patterns
from cardodds.engine.count.switches import Switches
from cardodds.errors import ImpossibleError, TooRareError, TooSlowError
from cardodds.games import load_game
from cardodds.solving import Method, prepare
from cardodds.solving.values import Category, Hand

HOLDEM = load_game("holdem")
FORCED = Switches(even_when_small=True)


def cards(text):
    return tuple(HOLDEM.deck.index[name] for name in text.split())


def chances(spot, question, **options):
    game = spot.game
    method = Method(players=len(spot.ranges), **options)
    try:
        (weighed,) = prepare(question, game).weigh(spot.known(game), method)
    except ImpossibleError:
        return {}
    return {key: shares(weights) for key, weights in weighed.weights.items()}


@pytest.mark.parametrize("seed", seeds(5, 12))
def test_weighted_ranges_against_the_oracle(seed):
    spot = random_spot(seed, hand=2 + (seed % 4 == 3))
    wanted = spot.chances(
        lambda deal: spot.share(deal, "p1"), by=lambda deal: oracle.distinct(deal["p2"])
    )
    for switches in (Switches(), FORCED, FORCED.without("zone_order")):
        assert chances(spot, "share(p1) by distinct(p2)", switches=switches) == wanted


def test_a_sample_follows_the_weights():
    spot = random_spot(2)
    wanted = spot.chances(lambda deal: oracle.distinct(deal["p1"] | deal["p2"]))[None]
    found = chances(spot, "distinct(p1 + p2)", sample=20_000)[None]
    assert found == pytest.approx(wanted, abs=0.015)


def test_unnamed_seats_beside_a_weighted_range():
    aces, kings = cards("Ah As"), cards("Kh Ks")
    hero = HandRange.of({aces: Fraction(1), kings: Fraction(1, 3)}, size=2)
    asked = prepare("any(p is AA for p in opponents)", HOLDEM)

    def chance(holding):
        return asked.weigh({"hero": holding}, Method(players=6))[0].chance()

    assert chance(hero) == (3 * chance(aces) + chance(kings)) / 4


def test_values_and_keys_are_typed():
    known = {"hero": cards("Ah Kh"), "flop": cards("2h 7h 9c")}
    (weighed,) = prepare("category(hero + flop + turn) by turn", HOLDEM).weigh(known)
    by_card = {key.cards: weights for key, weights in weighed.weights.items()}
    ((made, _),) = by_card[cards("3h")].items()
    assert len(by_card) == 47 and all(isinstance(key, Hand) for key in weighed.weights)
    assert isinstance(made, Category) and made.name == "flush"


def test_patterns_need_no_listing():
    aces = HOLDEM.deck.of_rank[13]
    (weighed,) = prepare("hero has A A A", load_game("omaha")).weigh(
        {"hero": Patterns(((aces, aces),))}
    )
    assert weighed.chance() == Fraction(193, 6961)


def test_each_failure_has_its_own_exception(monkeypatch):
    monkeypatch.setattr("cardodds.engine.sample.sampling._SEARCH_WORK", 0)
    with pytest.raises(ImpossibleError):
        prepare("true", HOLDEM).weigh({"hero": cards("Ah Kh"), "villain": cards("Ah Ad")})
    with pytest.raises(TooSlowError):
        prepare("wins(hero)", HOLDEM).weigh(method=Method(exact=True, max_seconds=0))
    with pytest.raises(TooRareError):
        impossible = "true given count(hero + villain, A) + count(flop + hero, K) > 6"
        prepare(f"{impossible} and hero has 2", HOLDEM).weigh(method=Method(sample=10))


@pytest.mark.parametrize("name", cardodds.__all__)
def test_public_functions_have_the_defaults_of_method(name):
    function = getattr(cardodds, name)
    if inspect.isfunction(function) and name not in ("audit", "deal", "convert"):
        parameters = inspect.signature(function).parameters
        for option in (each for each in fields(Method) if each.name in parameters):
            assert parameters[option.name].default == option.default
    assert function.__doc__
