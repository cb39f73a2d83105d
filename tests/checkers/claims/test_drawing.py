"""Our searches and a user's own use of Hypothesis do not meet."""

import subprocess
import sys
from textwrap import dedent

from hypothesis import given, settings
from hypothesis import strategies as st

from limitcheck.checkers.claims.drawing import find_failure

PRELUDE = """
from pathlib import Path
import hypothesis
from hypothesis import strategies as st

def draws():
    from limitcheck.checkers.claims.drawing import find_failure
    seen = []
    find_failure(st.tuples(st.integers(0, 10**9), st.text()), seen.append, examples=150, seed=0)
    return seen
"""


def run(folder, script):
    command = [sys.executable, "-B", "-c", PRELUDE + dedent(script)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr


def test_a_users_profile_observers_home_and_literals_stay_theirs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "literals.py").write_text("LIMIT = 987654")
    run(
        folder,
        """
        from concurrent.futures import ThreadPoolExecutor
        from hypothesis.configuration import set_hypothesis_home_dir
        from hypothesis.internal.observability import add_observability_callback

        set_hypothesis_home_dir("home")
        before = draws()
        import literals
        hypothesis.settings.register_profile("theirs", observability=True, max_examples=3)
        hypothesis.settings.load_profile("theirs")
        observed = []
        add_observability_callback(lambda seen, thread: observed.append(seen), all_threads=True)
        assert draws() == before and not observed
        assert not Path("home").exists() and not Path(".hypothesis").exists()

        @hypothesis.given(st.integers())
        def theirs(k):
            pass

        with ThreadPoolExecutor(2) as pool:
            ours = [pool.submit(draws) for _ in range(2)]
            theirs()
        assert all(each.result() == before for each in ours)
        assert {seen.property for seen in observed} == {"theirs"}
        assert list(Path("home/observed").iterdir()) and not Path(".hypothesis").exists()
        """,
    )


def test_a_hypothesis_without_the_private_names_still_searches(tmp_path):
    run(
        tmp_path,
        """
        from hypothesis.internal import constants_ast
        from hypothesis.internal.conjecture import providers

        providers.HypothesisProvider._maybe_draw_constant = lambda *args, **kwargs: None
        del providers._get_local_constants, providers.CONSTANTS_CACHE, constants_ast.Constants
        assert len(draws()) == 150
        """,
    )


@settings(max_examples=2, suppress_health_check=())
@given(st.integers(1, 9))
def test_a_search_can_run_inside_a_users_property(bound):
    assert find_failure(st.integers(0, 99), lambda k: k > bound, examples=50, seed=0) == bound + 1
