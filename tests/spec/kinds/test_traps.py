"""A trap is checked by set arithmetic alone, and gives an adversary what it needs."""

from dataclasses import replace

import pytest

from limitcheck.spec import INF
from limitcheck.spec.formats import load_class, parse_class
from limitcheck.spec.kinds.families.traps import Trap
from limitcheck.spec.kinds.witnesses import InvalidWitness
from support.errors import refusal

RIBS = Trap("spine", (), "rib", (0,), (1,))
TAILS = Trap("negatives", (), "tail", (0,), (1,))


def integers(host, decoy):
    families = {"negatives": host, "tail": {"parameters": "j", **decoy}}
    return parse_class({"domain": "True", "families": families})


@pytest.mark.parametrize(
    ("name", "trap", "bait", "noise"),
    [
        ("spine-and-ribs", RIBS, [(0, 0), (0, 1), (0, 2)], 0),
        ("two-noisy-points", TAILS, [0, -1, 1, -2, -3], 2),
        ("tails-or-negatives", TAILS, [-1, -2, -3], INF),
    ],
)
def test_the_bait_and_the_noise_are_worked_out(name, trap, bait, noise):
    checked = trap.certify(load_class(name))
    assert (checked.bait.first(len(bait)), checked.noise) == (bait, noise)


def test_a_point_that_infinitely_many_decoys_lack_is_noise_even_if_others_have_it():
    decoy = {"support": "x >= j", "optional": "x != -1 - j % 2"}
    hypotheses = integers({"support": "x < 0", "optional": "True"}, decoy)
    assert list(TAILS.certify(hypotheses).decoy_noise) == [-1, -2]
    assert list(replace(TAILS, step=(2,)).certify(hypotheses).decoy_noise) == [-1]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"host": "nobody"}, "no whole family called 'nobody'"),
        ({"values": (1,)}, "parameters"),
        ({"step": (1, 1)}, "parameters"),
        ({"step": (-1,)}, "some decoy are out of range"),
        ({"step": (0,)}, "infinitely many points of the bait"),
        ({"host": "rib", "values": (-1,)}, "host are out of range"),
        ({"host": "rib", "values": (4,)}, "infinitely many points of the bait"),
        ({"decoys": "spine", "start": (), "step": ()}, "infinitely many points of the bait"),
    ],
)
def test_what_is_no_trap_is_refused(change, cause):
    trap = replace(RIBS, **change)
    assert cause in refusal(trap.certify, load_class("spine-and-ribs"), error=InvalidWitness)


def test_the_host_must_have_room_for_the_decoys():
    hypotheses = integers({"support": "x < 0", "optional": "x % 2 == 0"}, {"support": "x >= j"})
    assert "that the host lacks" in refusal(TAILS.certify, hypotheses, error=InvalidWitness)


def test_a_trap_counts_only_if_all_its_members_are_in_the_class():
    subclass = load_class("spine-and-ribs").consistent([(5, 5), (6, 6)], 1)
    for hypotheses in (subclass, load_class("evens-odds")):
        assert "no whole family" in refusal(RIBS.certify, hypotheses, error=InvalidWitness)


def test_a_decoy_avoids_what_is_banned_and_the_targets_are_members():
    hypotheses = load_class("two-noisy-points")
    trap, shown = TAILS.certify(hypotheses), [0, -1, 1, 4, -2]
    fitting = trap.fitting(shown, banned=[7])
    assert fitting.first(2) == [8, 9]
    assert trap.fitting([], [], among=fitting) == fitting
    assert trap.support(8).first(4) == [0, 1, 8, 9]
    host, decoy = trap.target(shown), trap.target(shown, 8)
    assert (host.name, decoy.name) == ("negatives with {4}", "tail(j=8) with {-1, 4, -2}")
    assert (host.misses(shown), decoy.misses(shown)) == (2, 0)
    assert all(hypotheses.member(h.name).support.equals(h.support) for h in (host, decoy))
    assert "was banned" in refusal(trap.fitting, shown, [1], error=InvalidWitness)


def test_the_explanation_names_the_host_the_decoys_and_the_noise():
    first, *_, last = TAILS.certify(load_class("two-noisy-points")).explanation()
    assert "decoys tail(j=0), tail(j=1), tail(j=2), … and the host negatives" in first
    assert "{0, 1} for the host" in last
