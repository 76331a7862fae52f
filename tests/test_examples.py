import runpy

import pytest
from gymnasium.utils.env_checker import check_env
from oracles import ROOT

import hanoi_fast as hf

pytestmark = pytest.mark.usefixtures("backend")


def example(name):
    return runpy.run_path(str(ROOT / "examples" / name), run_name="__main__")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, {"pegs": 4, "rule": "cyclic", "distance": 9}], ids=str)
def test_the_environment(capsys, options):
    env = example("environment.py")["HanoiEnv"](**options)
    assert "for a return of 5." in capsys.readouterr().out
    check_env(env, skip_render_check=True)
    _, info = env.reset(seed=1)
    assert env.step(info["action_mask"].argmin())[1:3] == (-1, False)
    moves = hf.solve(start=env.state, rule=env.puzzle.rule)
    steps = [env.step(env.pairs.index(move[1:]))[1:3] for move in moves]
    assert steps == [(1, False)] * (options.get("distance", 15) - 1) + [(1, True)]


def test_the_evaluation(capsys):
    evaluate = example("evaluate.py")["evaluate"]
    rows = [line.split() for line in capsys.readouterr().out.splitlines()[1:]]
    assert [row[0] for row in rows] == ["15", "31", "63", "127", "255"]
    assert int(rows[0][1][:-1]) > int(rows[-1][1][:-1])
    evaluate(lambda prompt: "<answer>[[1, 0, 0]]</answer>")
    assert capsys.readouterr().out.split()[-2:] == ["0%", "1.0"]
