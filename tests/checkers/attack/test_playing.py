"""The games of `play`, their documents, and the traps."""

import json

import pytest
from hypothesis import given, settings

import limitcheck as lc
from limitcheck.checkers.attack.offered_generators import GENERATORS, promising, unmet_need
from limitcheck.checkers.attack.playing import against_adversary, against_stream
from limitcheck.checkers.attack.staged import StagedAdversary
from limitcheck.checkers.kinds.families.sieges import find_trap
from limitcheck.questions.played_game import PlayedGame, SavedGame
from limitcheck.spec import INF, Outcome
from limitcheck.spec.formats import load_class, parse_class
from limitcheck.spec.formats.class_files import builtin_classes
from limitcheck.spec.formats.documents import validate
from limitcheck.spec.generation import Guarantee, Undefined, calls, play
from limitcheck.spec.generation.refereeing import outcome_of
from limitcheck.strategies import uncountable_classes
from support.commands import run, run_json, run_without_z3
from support.errors import refusal

TRAPS = {
    "spine-and-ribs": 0,
    "union-of-two-generatable": 0,
    "two-noisy-points": 2,
    "tails-or-negatives": INF,
    "ascending-columns": INF,
}


def replayed(record, **edits):
    data = json.loads(json.dumps(PlayedGame.of(record).evidence()))
    ((_, judgement),) = validate(SavedGame, {**data, **edits}).replay()
    return judgement.outcome


def assert_beaten(hypotheses, generator, mistakes, most_noise):
    record = against_adversary(hypotheses, generator, mistakes=mistakes)
    target = hypotheses.member(record.game.target.name)
    examples = [call.example for call in record.calls]
    assert len(record.forced) == mistakes
    assert len(set(examples)) == len(examples)
    assert target.misses(examples) <= most_noise
    for number in record.forced:
        output = record.calls[number - 1].output
        assert output is None or output not in target.support or output in examples[:number]
    return record


@pytest.mark.parametrize("name", TRAPS)
@pytest.mark.parametrize("generator", GENERATORS)
def test_a_built_in_trap_beats_every_generator(name, generator):
    hypotheses = load_class(name)
    record = assert_beaten(hypotheses, generator, 4, TRAPS[name])
    assert replayed(record) is Outcome.HOLDS


@pytest.mark.slow
@settings(max_examples=20)
@given(uncountable_classes(max_families=2))
def test_a_generated_trap_beats_every_generator(hypotheses):
    if trap := find_trap(hypotheses):
        for generator in GENERATORS:
            assert_beaten(hypotheses, generator, 3, trap.noise)


def up_the_last_column(examples):
    return examples[-1][0], 1 + max(row for _, row in examples)


def silent(examples):
    raise Undefined("it never answers")


@pytest.mark.parametrize(
    ("generator", "target"),
    [
        (up_the_last_column, "spine"),
        (lambda examples: (0, 1000), "rib"),
        (lambda examples: examples[-1], "rib"),
        (lambda examples: "no point", "rib"),
        (silent, "rib"),
    ],
)
def test_staying_in_the_bait_loses_to_a_decoy_and_leaving_it_to_the_host(generator, target):
    adversary = StagedAdversary(find_trap(load_class("spine-and-ribs")), 9, 1000)
    transcript = play(generator, adversary)
    record = calls(transcript, adversary.target(), Guarantee(1, 0))
    assert adversary.target().name.startswith(target)
    assert len(adversary.forced()) == 9
    assert set(adversary.forced()) <= {call.number for call in record if call.owed and call.fault}


def test_each_stage_reads_only_its_own_examples(monkeypatch):
    trap, read = find_trap(load_class("tails-or-negatives")), []
    fitting = type(trap).fitting
    monkeypatch.setattr(
        type(trap),
        "fitting",
        lambda t, shown, *rest: read.extend(shown) or fitting(t, shown, *rest),
    )
    adversary = StagedAdversary(trap, 50, 1000)
    transcript = play(lambda examples: max(examples) + 1, adversary)
    assert len(adversary.forced()) == 50
    assert len(read) < 2 * len(transcript)


def test_a_trap_is_played_only_within_the_noise_that_was_asked():
    hypotheses = load_class("two-noisy-points")
    assert against_adversary(hypotheses).guarantee.noise == 2
    assert against_adversary(hypotheses, noise=2).adversary == "staged"
    below = PlayedGame.of(against_adversary(hypotheses, noise=1))
    assert below.adversary == "forcing"
    assert any("needs more noise" in sentence for sentence in below.setting)
    assert "leave out --noise" in refusal(against_adversary, hypotheses, "core", 1, None, 5)
    assert "none was found" in refusal(against_adversary, load_class("tails"), "core", 1, None, 5)


def test_rounds_alone_keep_the_trap_going_and_bound_the_mistakes():
    hypotheses = load_class("spine-and-ribs")
    record = against_adversary(hypotheses, "appendix-g", rounds=20)
    assert (len(record.calls), len(record.game.transcript)) == (20, 20)
    assert len(record.forced) > 3
    assert "too few for 30" in refusal(against_adversary, hypotheses, "core", None, 20, 30)


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in builtin_classes() if name not in TRAPS])
def test_each_generator_keeps_its_promise_on_each_built_in_class(name):
    hypotheses = load_class(name)
    for generator in GENERATORS:
        if unmet_need(generator, hypotheses):
            assert "needs a" in refusal(against_adversary, hypotheses, generator)
            continue
        if (name, generator) == ("planes", "membership"):
            continue  # Its guarantee begins in round 2,272.
        record = against_adversary(hypotheses, generator)
        promised = generator in promising(hypotheses, 1)
        assert outcome_of(record.calls) is (Outcome.HOLDS if promised else Outcome.VACUOUS), (
            generator
        )
        assert replayed(record) is Outcome.HOLDS


def test_on_an_uncountable_class_play_names_a_generator_or_says_that_it_has_none():
    union = load_class("negatives-or-positives")
    setting = PlayedGame.of(against_adversary(union)).setting
    assert "These generators have a guarantee here: appendix-g." in setting
    assert outcome_of(against_adversary(union, "appendix-g").calls) is Outcome.HOLDS

    family = {"parameters": "p", "support": "x != p and x % 2 == 0", "optional": "x % 2 == 1"}
    punctured = parse_class({"families": {"h": family}})
    setting = PlayedGame.of(against_adversary(punctured)).setting
    assert any(sentence.startswith("play has no generator") for sentence in setting)


def test_a_saved_game_with_another_list_of_mistakes_does_not_replay():
    hypotheses = load_class("evens-odds")
    record = against_stream(hypotheses, "appendix-e", hypotheses.member("evens"), [1, 0])
    assert replayed(record) is Outcome.HOLDS
    assert replayed(record, mistakes=[]) is Outcome.VIOLATED
    assert replayed(record, noise=0) is Outcome.VIOLATED


def test_the_document_reads_back_as_it_was_written():
    game = PlayedGame.of(against_adversary(load_class("ascending-columns")))
    data = json.loads(json.dumps(game.data()))
    assert validate(PlayedGame, data).data() == data
    assert (data["guarantee"]["threshold"], data["forced"]) == ("inf", data["forced_rounds"][-1])


@pytest.mark.slow
def test_a_staged_game_is_saved_by_the_command_and_replays_without_z3(tmp_path):
    path = tmp_path / "game.json"
    game = run_json("play", "tails-or-negatives", "--mistakes", 7, "--save", path)
    assert (game["adversary"], len(game["forced_rounds"])) == ("staged", 7)
    assert "There is a mistake in rounds" in run_without_z3("replay", path).stdout
    error = run("play", "tails", "--mistakes", 2, "--target", "tail(p=1)", status=2).stderr
    assert "picks its own target" in error


def two_more(examples):
    return max(examples) + 2


class Majority:
    def __init__(self, noise):
        self.seen, self.noise = set(), noise

    def observe(self, example):
        self.seen.add(example)
        odd = sum(x % 2 for x in self.seen) > self.noise
        return 2 * max(self.seen) + 2 + odd


def test_a_users_generator_is_held_to_the_dimension_or_to_its_own_threshold():
    kept = lc.play("evens-odds", generator=Majority, needs_noise=True, noise=2)
    assert (kept.generator, kept.guarantee.threshold, kept.success) == ("Majority", 5, True)
    early = lc.play("evens-odds", generator=Majority, needs_noise=True, noise=2, threshold="2n")
    assert (early.headline, early.success) == ("The guarantee is violated in round 4.", False)
    late = lc.play("evens-odds", generator=two_more, target="evens", stream=[0, 2, 9])
    assert [move.number for move in late.rounds if move.owed and move.fault] == [3]


def test_a_generator_is_read_from_a_file_and_its_error_is_shown(tmp_path):
    (tmp_path / "mine.py").write_text("def broken(examples):\n    return 1 // 0\n")
    generator = f"{tmp_path / 'mine.py'}:broken"
    shown = run("play", "evens-odds", "--generator", generator, status=1).stdout
    assert shown.startswith("The guarantee is violated in round 3.") and "1 // 0" in shown
    game = lc.play("evens-odds", generator=generator)
    assert "mine.py" in refusal(game.save, tmp_path / "mine.py")


@pytest.mark.parametrize("output", [-1, 10**40, None])
def test_any_output_is_saved_and_replayed(output, tmp_path):
    lc.play("evens-odds", generator=lambda examples: output).save(tmp_path / "game.json")
    assert lc.replay(tmp_path / "game.json").confirmed


def test_a_class_given_by_membership_is_played_saved_and_replayed(tmp_path):
    multiples = lc.indexed(lambda i, x: x % (i + 1) == 0)
    ours = lc.play(multiples, target="L(i=2)", stream=[1], rounds=25)
    assert (ours.generator, ours.guarantee.threshold, ours.success) == ("membership", None, None)
    assert ours.rounds[-1].fault is None
    mine = lc.play(multiples, generator=two_more, threshold=3)
    assert mine.success is False
    mine.save(tmp_path / "game.json")
    assert lc.replay(tmp_path / "game.json").confirmed
    assert "closures" in refusal(lambda: lc.play(multiples, generator="core"))


def test_a_threshold_past_the_end_of_the_game_is_not_searched_for():
    game = lc.play("cofinite", generator="appendix-f", rounds=10)
    assert (game.forced, game.guarantee.threshold, game.outcome) == (10, None, "vacuous")


def test_a_long_game_is_told_briefly_with_its_mistake_and_its_first_owed_round():
    game = lc.play("evens-odds", noise=20, rounds=200)
    (brief,), (whole,) = (
        [step for step in game.steps(explain=explain) if not isinstance(step, str)]
        for explain in (False, True)
    )
    assert len(brief.rows) < 25 and {"40", "41", "200"} <= {row[0] for row in brief.rows}
    assert len(whole.rows) == 200


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"generator": "appendix-x"}, "FILE.py:NAME"),
        ({"generator": 3}, "a generator is a function"),
        ({"needs_noise": True}, "your own generator"),
        ({"stream": [0]}, "needs --target"),
        ({"generator": two_more, "threshold": 1.5}, "threshold"),
    ],
)
def test_bad_options_are_refused_with_their_cause(options, message):
    assert message in refusal(lambda: lc.play("evens-odds", **options))


def test_a_users_generator_does_not_succeed_in_a_game_that_owes_nothing():
    assert lc.play("co-singletons", generator=lambda examples: 0).success is None
    assert lc.play("co-singletons").success is True


@pytest.mark.slow
def test_a_target_later_than_any_game_could_reach_is_not_searched_for():
    game = lc.play("columns", generator="membership", target="column(p=1000000)")
    assert (game.guarantee.threshold, game.success) == (None, None)
