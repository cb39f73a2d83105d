"""`attack` as a user calls it."""

import json
import os
import random
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import reduce
from itertools import count
from math import gcd
from xml.etree import ElementTree

import numpy as np
import pytest

import limitcheck as lc
from limitcheck.checkers.attack import demands
from limitcheck.spec.generation import NewPoints, Objective, StreamRule, Terms
from support.commands import EXAMPLES, run

PARITY = lc.load("evens-odds")
QUICK = {"levels": 0, "games": 12}


def plus_two(examples):
    return max(examples) + 2


def parity(examples):
    distinct = set(examples)
    odd, above = 2 * sum(x % 2 for x in distinct) > len(distinct), max(distinct) + 1
    return above + (above - odd) % 2


def majority(examples, voters=lambda examples: examples):
    votes = Counter(line for point in set(voters(examples)) for line in enumerate(point))
    (axis, at), seen = min(votes, key=lambda line: (-votes[line], line)), set(examples)
    return next(x for k in count() if (x := (k, at) if axis else (at, k)) not in seen)


def step(examples):
    return max(examples) + (reduce(gcd, (x - examples[0] for x in examples)) or 1)


def replayed(result, tmp_path, claims=None, **changes):
    path = tmp_path / "attack.json"
    result.save(path)
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))
    return lc.replay(path, claims=claims).confirmed


def test_a_refutation_is_shrunk_and_can_be_pasted_and_replayed(tmp_path):
    def plus_twelve(examples):
        return max(examples) + 12

    result = lc.attack("progressions", plus_twelve, threshold=2, levels=[0])
    assert (result.verdict, result.noise, result.success) == ("refuted", 0, False)
    assert (sorted(result.stream), result.output) == ([0, 5], 17)
    assert result.target == "progression(a=0, b=5)"
    assert eval(result.call) == 17
    assert replayed(result, tmp_path) is True
    assert replayed(result, tmp_path, outputs=[12, 20]) is False
    assert replayed(result, tmp_path, examples=[0, 0]) is False
    assert replayed(result, tmp_path, target="progression(a=0, b=1)") is False
    with pytest.raises(lc.InputError, match="not a point of this class"):
        replayed(result, tmp_path, examples=[0, -5])


def test_a_pass_says_how_far_it_looked():
    result = lc.assert_generates(PARITY, parity, games=60, longest=80)
    assert (result.levels, result.least) == ([0, 1, 2, 3], {0: 1, 1: 3, 2: 5, 3: 7})
    assert result.every_target and result.deterministic and result.longest <= 80
    assert result.largest > 2**63
    assert f"from 1, 3, 5 and 7 distinct examples, in {result.games} games" in result.headline
    assert result.evidence() is None


def test_a_threshold_that_no_generator_can_keep_is_beaten_at_once():
    with pytest.raises(AssertionError, match="No generator can keep this threshold, as NC_1 ≥ 2"):
        lc.assert_generates(PARITY, parity, threshold="2n", levels=[1, 2], games=1)


def test_there_is_no_pass_if_nothing_was_owed():
    result = lc.attack(PARITY, lambda examples: 0, threshold=50, longest=10, **QUICK)
    assert (result.verdict, result.games) == ("unknown", 0)
    assert "no game at noise 0 owed an output" in result.headline


class Largest:
    def __init__(self, noise=0):
        self.largest = noise

    def observe(self, example):
        self.largest = max(self.largest, example)
        return self.largest + 2


class Resetting(Largest):
    def __deepcopy__(self, memo):
        raise TypeError("too large to copy")

    def reset(self):
        self.largest = 0


@pytest.mark.parametrize(
    ("generator", "options"),
    [
        (Largest, {}),
        (Largest(), {}),
        (Resetting(), {}),
        (lambda: Largest(), {}),
        (Largest, {"needs_noise": True}),
        (lambda examples, noise: max(examples) + 2 + noise, {"needs_noise": True}),
        (lambda examples, *, noise: max(examples) + 2 + noise, {"needs_noise": True}),
        (lambda examples: np.max(examples) + 2, {"largest": 10**18}),
        (plus_two, {"jobs": 2}),
    ],
)
def test_each_form_of_generator_is_started_afresh_for_each_game(generator, options):
    assert lc.attack(PARITY, generator, **QUICK, **options).verdict == "tested"


def test_a_file_is_loaded_once_and_never_overwritten(tmp_path):
    source, log = tmp_path / "model.py", tmp_path / "loads"
    source.write_text(f"open({str(log)!r}, 'a').write('x')\ndef g(xs): return max(xs) + 1\n")
    result = lc.attack(PARITY, f"{source}:g", jobs=2)
    assert (result.verdict, log.read_text()) == ("refuted", "x")
    with pytest.raises(lc.InputError, match="is an input"):
        result.save(source)


def test_an_attack_runs_from_a_thread():
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(lc.attack, PARITY, plus_two, **QUICK).result().verdict == "tested"


def at_three(failure):
    return lambda examples: failure() if len(examples) == 3 else plus_two(examples)


def for_ever():
    while True:
        pass


@pytest.mark.parametrize(
    ("failure", "words"),
    [
        (lambda: 1 // 0, "ZeroDivisionError"),
        (sys.exit, "SystemExit"),
        (lambda: os._exit(0), "its process exited or crashed"),
        (lambda: 8.0, "8.0 is not a point"),
        (lambda: None, "None is not a point"),
        (lambda: -2, "plays -2, which is not in"),
        pytest.param(for_ever, "no answer within 1 s", marks=pytest.mark.slow),
    ],
)
def test_a_failure_refutes_a_generator_when_an_output_is_owed(failure, words, tmp_path):
    result = lc.attack(PARITY, at_three(failure), levels=0, reply_timeout=1)
    assert (result.verdict, len(result.stream)) == ("refuted", 3)
    assert words in result.headline
    assert replayed(result, tmp_path) is True


def test_a_failure_does_not_refute_before_the_threshold():
    assert lc.attack(PARITY, at_three(lambda: 1 // 0), threshold=4, **QUICK).verdict == "tested"


@pytest.mark.slow
def test_a_right_generator_that_is_slow_on_large_points_is_not_refuted():
    def counting(examples):
        largest = max(examples)
        return next(x for x in count(largest % 2, 2) if x > largest)

    result = lc.attack(PARITY, counting, levels=0, games=40, reply_timeout=60, timeout=600)
    assert result.verdict == "tested"
    assert "It was too slow for more." in str(result)

    def stuck(examples):
        return for_ever() if max(examples) > 10**4 else plus_two(examples)

    assert lc.attack(PARITY, stuck, levels=0, games=20, reply_timeout=1).verdict == "unknown"


@pytest.mark.slow
def test_silence_refutes_only_if_it_recurs(tmp_path):
    def once():
        if not (tmp_path / "warm").exists():
            (tmp_path / "warm").touch()
            for_ever()
        return 10**6

    stuck = lc.attack(PARITY, lambda examples: for_ever(), reply_timeout=0.2, **QUICK)
    assert stuck.verdict == "refuted" and "no answer within" in stuck.headline
    passing = lc.attack(PARITY, at_three(once), reply_timeout=1, **QUICK)
    assert passing.headline.startswith("unknown: it was once too slow")


def use_cpu(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass


def test_a_threshold_that_cannot_be_kept_is_no_pass_if_the_forcing_game_is_given_up():
    def costly(examples):
        if 1000 in examples:
            use_cpu(0.5)
        return plus_two(examples)

    far = lc.family("x == 1000 or x % 2 == p and x != 1000", parameters="p", where="0 <= p < 2")
    result = lc.attack(far, costly, threshold=1, largest=50, reply_timeout=None, **QUICK)
    assert result.headline.startswith("unknown: no generator can keep this threshold")


def test_late_mistakes_stand_if_the_longer_game_is_too_costly():
    def late(examples):
        if examples[0] % 2 and len(examples) == 81:
            use_cpu(0.7)
        return 0 if examples[0] % 2 else plus_two(examples)

    result = lc.attack(PARITY, late, limit=True, games=2, reply_timeout=None)
    assert result.headline.startswith("unknown: it is still wrong late in a game of 80 rounds")


def test_a_random_generator_is_reported_and_judged_by_what_it_played():
    right = lc.attack(PARITY, lambda xs: max(xs) + 2 * random.randint(1, 10**9), **QUICK)
    wrong = lc.attack(PARITY, lambda xs: max(xs) + 2 * int.from_bytes(os.urandom(8)) + 1, **QUICK)
    assert (right.verdict, right.deterministic) == ("tested", False)
    assert (wrong.verdict, wrong.deterministic) == ("refuted", False)
    assert "not deterministic" in str(right) and "not deterministic" in str(wrong)


def test_measure_finds_what_a_late_generator_needs(tmp_path):
    def late(examples):
        return parity(examples) if len(set(examples)) > 3 else examples[0]

    result = lc.attack(PARITY, late, measure=True, svg=tmp_path / "a.svg", games=30, longest=40)
    assert (result.verdict, result.needs) == ("tested", {0: 4, 1: 4, 2: 5, 3: 7})
    assert len(ElementTree.parse(tmp_path / "a.svg").findall(".//{*}rect")) == 8
    held = lc.attack(PARITY, late, measure=True, threshold=3, **QUICK)
    assert (held.verdict, held.needs) == ("refuted", {0: 4})


def test_measure_does_not_pass_a_generator_that_is_never_right():
    result = lc.attack(PARITY, lambda examples: examples[0], measure=True, levels=0)
    assert result.verdict == "unknown"
    assert result.needs[0] > 100


def test_a_threshold_may_depend_on_the_target():
    def lacked(target):
        return next((x for x in range(400) if x not in target.support), 400)

    def attack(slack):
        return lc.attack(
            "co-singletons",
            lambda examples: max(examples) + 1,
            threshold=lambda n, target: lacked(target) + slack,
            **QUICK,
        )

    assert attack(0).verdict == "refuted"
    assert (attack(1).verdict, attack(1).every_target) == ("tested", False)


def test_in_the_limit_late_mistakes_are_unknown_and_only_a_trap_refutes(tmp_path):
    assert lc.attack("progressions", step, limit=True, games=8).verdict == "tested"
    assert lc.attack("progressions", plus_two, limit=True, games=8).verdict == "unknown"
    trapped = lc.attack("union-of-two-generatable", plus_two, limit=True)
    assert trapped.verdict == "refuted"
    assert replayed(trapped, tmp_path) is True


OWN_TERMS = """
from limitcheck.spec.generation import NewPoints, StreamRule, Terms

class Replay(StreamRule):
    def allows(self, tally):
        return tally.examples[-1] in tally.target.support or tally.examples[-1] in tally.outputs

    def __str__(self):
        return "its own outputs replayed"

TERMS = Terms(Replay(), NewPoints(3))
"""


def test_a_users_rule_can_replay_the_generators_outputs(tmp_path):
    def hasty(examples):
        return max(examples) + (1 if len(set(examples)) < 3 else 2)

    (source := tmp_path / "replay_terms.py").write_text(OWN_TERMS)
    assert lc.attack(PARITY, hasty, threshold=3, **QUICK).verdict == "tested"
    assert lc.attack(PARITY, plus_two, terms=f"{source}:TERMS", games=12).verdict == "tested"
    result = lc.attack(PARITY, hasty, terms=f"{source}:TERMS")
    assert (result.verdict, result.noise) == ("refuted", 1)
    assert replayed(result, tmp_path) is None
    assert replayed(result, tmp_path, claims=source) is True


@dataclass
class EveryFifthNoisy(StreamRule):
    def allows(self, tally):
        return 5 * tally.noise <= tally.rounds


@dataclass
class Above(Objective):
    def owes(self, tally):
        return tally.positives >= 7

    def fault(self, move, tally):
        return super().fault(move, tally) or ("too small" if move.output < 1000 else None)


def test_a_users_own_rule_and_objective_are_played():
    def few_misses(examples):
        odd = sum(x % 2 for x in examples)
        return 2 * max(examples) + 2 + (odd > 5 or 2 * odd > len(examples))

    rate = Terms(EveryFifthNoisy(), NewPoints(1))
    assert lc.attack(PARITY, few_misses, terms=rate).noise == 6
    assert "too small" in lc.attack(PARITY, parity, terms=Terms(rate.streams, Above())).headline


def is_power(index, x):
    while x > 1 and index > 1 and x % index == 0:
        x //= index
    return x == 1


def test_a_class_given_by_membership_is_attacked_and_its_answers_are_saved(tmp_path):
    powers = lc.indexed(is_power, gap=2000)  # The powers of 0 and of 1 are finite, and left out.
    right = lc.attack(powers, lambda xs: max(xs) ** 2, threshold=2, **QUICK)
    assert (right.verdict, right.every_target) == ("tested", False)
    wrong = lc.attack(powers, lambda xs: 2 * max(xs), threshold=2, levels=0)
    assert wrong.verdict == "refuted" and not is_power(int(wrong.target[4:-1]), wrong.output)
    assert replayed(wrong, tmp_path) is True
    with pytest.raises(lc.InputError, match="does not record"):
        replayed(wrong, tmp_path, outputs=[10**9 + 7] * len(wrong.stream))


def test_a_finite_set_that_has_been_shown_whole_refutes_nothing():
    def least_unseen(examples):
        return next(x for x in count() if x not in examples)

    short = lc.indexed(lambda i, x: i > 0 or x < 4, gap=50)
    result = lc.attack(short, least_unseen, threshold=1, levels=0, games=30)
    assert result.headline == "unknown: it went wrong where no unseen point of L(i=0) can be found"


@pytest.mark.parametrize(
    ("hypotheses", "generator", "options", "cause"),
    [
        (PARITY, "nowhere.py:g", {}, "no such file"),
        (PARITY, "math:nothing", {}, "unknown name 'nothing'"),
        (PARITY, "plus_two", {}, "names no function"),
        (PARITY, 7, {}, "a generator is a function"),
        (PARITY, lambda examples, noise: 0, {}, "needs_noise=True"),
        (PARITY, ["no-such-program"], {}, "cannot start"),
        (PARITY, plus_two, {"threshold": 2.5}, "natural number"),
        (PARITY, plus_two, {"threshold": "2m"}, "no formula in n"),
        (PARITY, plus_two, {"threshold": "n - 1"}, "at n = 0 is a natural number"),
        (PARITY, plus_two, {"threshold": lambda n: 1 // n}, "ZeroDivisionError"),
        (PARITY, plus_two, {"threshold": 10**6}, "over the limit"),
        (PARITY, plus_two, {"threshold": lc.INF}, "nothing is owed"),
        (PARITY, plus_two, {"threshold": 1, "limit": True}, "only one"),
        (PARITY, plus_two, {"largest": 5, "limit": True}, "no largest or longest"),
        (PARITY, plus_two, {"terms": 3}, "expected Terms"),
        (PARITY, plus_two, {"levels": []}, "no noise level"),
        (PARITY, plus_two, {"games": 0}, "at least 1"),
        ("cofinite", plus_two, {}, "NC_n is infinite"),
        (lc.indexed(is_power), plus_two, {}, "give a threshold"),
        (lc.indexed(lambda i, x: x % i == 0), plus_two, {"threshold": 1}, r"holds\(0, 0\) raised"),
    ],
)
def test_bad_input_gets_its_cause(hypotheses, generator, options, cause):
    with pytest.raises(lc.InputError, match=cause):
        lc.attack(hypotheses, generator, **options)


@pytest.mark.slow
def test_the_command_attacks_a_program():
    program = ["--", sys.executable, EXAMPLES / "conformance" / "implementation.py"]
    right = run("attack", "rows-and-columns", "--threshold", "2n + 2", "--games", "20", *program)
    wrong = run("attack", "rows-and-columns", "--threshold", "2n + 1", "--json", *program, status=1)
    assert right.stdout.startswith("tested: the program was right from 2, 4, 6 and 8")
    assert json.loads(wrong.stdout)["stream"] == [[0, 0]]


@pytest.mark.slow
@pytest.mark.parametrize(
    "voters",
    [
        lambda xs: xs[-30:],
        lambda xs: xs[-400:],
        lambda xs: list(dict.fromkeys(xs))[:6],
        lambda xs: [x for x in xs if max(x) < 1000] or [(0, 0)],
        lambda xs: [tuple(int(float(c)) for c in x) for x in xs],
        lambda xs: [x for x in xs if x[0] != 4242] or [(0, 0)],
        lambda xs: xs if len(set(xs)) < 200 else xs[-1:],
    ],
)
def test_windows_boxes_floats_rare_targets_and_drift_are_caught(voters):
    result = lc.attack("rows-and-columns", lambda xs: majority(xs, voters), timeout=600)
    assert result.verdict == "refuted"


@pytest.mark.slow
def test_the_majority_is_right_from_the_least_threshold():
    assert lc.assert_generates("rows-and-columns", majority, timeout=600).longest > 1000


def test_a_default_threshold_that_was_not_found_in_time_is_unknown(monkeypatch):
    monkeypatch.setattr(demands, "analyze", lambda *arguments: time.sleep(60))
    with pytest.raises(lc.Stopped, match="NC_0 of this class is not known; give a threshold"):
        lc.attack(PARITY, plus_two, timeout=2)
