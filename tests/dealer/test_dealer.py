"""Each shuffler is compared with the plain loop that it stands for."""

import random
from bisect import insort
from collections import Counter
from functools import cmp_to_key

import numpy as np
import pytest
from log_reading import read, spelled
from terminal import run

import cardodds
from cardodds.dealer import shufflers
from cardodds.dealer.dealing import SHUFFLES, Shuffle, dealt
from cardodds.logs.deals import Deals


def swapping(places, other):
    def shuffle(rng, deck):
        for i in places:
            j = other(rng, i)
            deck[i], deck[j] = deck[j], deck[i]
        return deck

    return shuffle


def riffle_twice(rng, deck):
    for _ in range(2):
        cut = sum(rng.random() < 0.5 for _ in deck)
        left, right, deck = deck[:cut], deck[cut:], []
        while left or right:
            deck.append((left if rng.randrange(len(left + right)) < len(left) else right).pop(0))
    return deck


def coin_sort(rng, deck):
    """Python's own sort changes between releases, so its older method is spelled out."""
    descends, length = rng.random() < 0.5, 2
    while length < len(deck) and (rng.random() < 0.5) == descends:
        length += 1
    done = deck[:length][:: -1 if descends else 1]
    for card in deck[length:]:
        insort(done, card, key=cmp_to_key(lambda a, b: rng.choice((-1, 1))))
    return done


@pytest.mark.parametrize(
    ("shuffler", "plain"),
    [
        (shufflers.fair, lambda rng, deck: rng.sample(deck, 4)),
        (shufflers.naive, swapping(range(4), lambda rng, i: rng.randrange(4))),
        (shufflers.sattolo, swapping((3, 2, 1), lambda rng, i: rng.randrange(i))),
        (shufflers.sort, coin_sort),
        (shufflers.riffle(2), riffle_twice),
    ],
)
def test_orders_come_as_often_as_from_the_plain_loop(shuffler, plain):
    rng, n = random.Random(1), 12_000
    ours = Counter(map(tuple, shuffler(np.random.default_rng(1), n, 4).tolist()))
    theirs = Counter(tuple(plain(rng, [0, 1, 2, 3])) for _ in range(n))
    assert set(ours) == set(theirs)
    assert sum((ours[o] - theirs[o]) ** 2 / (ours[o] + theirs[o]) for o in ours) < 55


def test_modulo_slights_the_last_places():
    last = shufflers.modulo(np.random.default_rng(1), 50_000, 52)[:, -1]
    assert (last >= 48).mean() == pytest.approx(16 / 256, abs=0.004)


def test_few_seeds_give_few_shuffles():
    assert len(np.unique(shufflers.seeds(5)(np.random.default_rng(1), 1000, 52), axis=0)) == 32


@pytest.mark.parametrize("rows", [1, 2, 15, 16, 17, 100])
def test_carrying_is_one_shuffle_after_another(rows):
    orders = shufflers.fair(np.random.default_rng(rows), rows, 9)
    deck = np.arange(10, 19, dtype=np.int16)
    for order, carried in zip(orders, shufflers.carry(deck, orders), strict=True):
        deck = deck[order]
        assert carried.tolist() == deck.tolist()


def test_a_carried_deck_is_carried_from_block_to_block():
    cards = many(2000, "skat", shuffle=Shuffle("sattolo", carried=True)).cards
    assert (cards[1:] != cards[:-1]).all()


def many(*args, **options):
    return Deals.concat(list(dealt(*args, seed=1, **options)))


def test_premium_hands():
    ranks = np.sort(
        many(40_000, shuffle=Shuffle("premium", rate=0.1)).cards[:, :4].reshape(-1, 2, 2) // 4
    )
    premium = (ranks[..., 0] >= 11) | (ranks == 10).all(axis=2)
    assert premium.mean(axis=0) == pytest.approx([0.1 + 0.9 * 34 / 1326, 34 / 1326], abs=0.005)


def test_redrawn_flops_pair_two_players():
    deals = many(200, players=6, shuffle=Shuffle("flops", rate=1))
    for row in range(200):
        ranks = {zone: set(text[::3]) for zone, text in spelled(deals, row).items()}
        assert sum(bool(ranks[seat] & ranks["flop"]) for seat in deals.layout.seats) >= 2


def test_blitzes_are_likelier_only_after_all_pass():
    deals = many(60_000, "sheepshead", shuffle=Shuffle("blitz", rate=0.5))
    hands, index = deals.cards[:, :30].reshape(-1, 5, 6), deals.game.deck.index
    held = {card: (hands == index[card]).any(axis=2) for card in ("Qc", "Qs", "Qh", "Qd")}
    blitz = ((held["Qc"] & held["Qs"]) | (held["Qh"] & held["Qd"])).any(axis=1)[1:]
    after = deals.numbers("all_passed")[:-1] == 1
    assert blitz[after].mean() == pytest.approx(1.5 * 0.27948, abs=0.02)
    assert blitz[~after].mean() == pytest.approx(0.27948, abs=0.007)


def test_players_who_stay_in_with_aces_leave_fewer_for_the_flop():
    deals = many(150_000, players=6, hero_only=True)
    assert (deals.layout.logged, deals.seen("hero").all()) == (("p1",), True)
    assert (deals.zone("hero") >= 48).mean() == pytest.approx(1 / 13, abs=0.0015)
    assert (deals.zone("flop")[deals.seen("flop")] >= 48).mean() < 1 / 13 - 0.001
    assert not (deals.seen("p2") & ~deals.seen("river")).any()


@pytest.mark.parametrize("shuffle", SHUFFLES)
def test_one_seed_gives_one_log_which_a_longer_one_begins_with(shuffle):
    options = {"game": "sheepshead" if shuffle == "blitz" else "holdem", "shuffle": shuffle}
    short = cardodds.deal(600, seed=5, **options)
    assert short.equals(cardodds.deal(1600, seed=5, **options).head(600))
    assert not short.equals(cardodds.deal(600, seed=6, **options))


@pytest.mark.parametrize("options", [{"game": "pinochle"}, {"players": 6, "hero_only": True}])
def test_a_written_log_reads_back_as_dealt(options, tmp_path):
    cardodds.deal(300, tmp_path / "log.csv", seed=1, **options)
    deals, (rows, _) = many(300, **options), read(tmp_path / "log.csv")
    assert [row["cards"] for row in rows] == [spelled(deals, row) for row in range(300)]
    assert [row["key"] for row in rows] == deals.key.tolist()
    assert {row["logged"] for row in rows} == {deals.layout.logged}


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ("--shuffle nave", "Did you mean naive?"),
        ("--shuffle blitz", "--game sheepshead"),
        ("--riffles 4", "--shuffle riffle"),
        ("--shuffle flops --rate 2", "from 0 to 1"),
        ("--game bridge --hero-only", "a flop"),
        ("--players 24", "2 to 23"),
        ("-n 0", "from 1 to"),
        ("--seed -1", "0 or more"),
    ],
)
def test_mistakes(args, said):
    status, out, err = run("deal", *args.split())
    assert (status, out) == (2, "")
    assert said in err
