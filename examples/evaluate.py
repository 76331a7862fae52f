"""Draws a test set by difficulty, asks a model, grades it strictly, and tabulates the results.

python examples/evaluate.py

`pretend_model` stands in for yours: any function from a prompt to a reply will do.
"""

import json
import random
import re
from statistics import median

import hanoi_fast as hf

DISKS, DISTANCES, EACH = 8, (15, 31, 63, 127, 255), 16
PROMPT = """\
Tower of Hanoi, with pegs 0, 1 and 2. Each stack is listed bottom to top.
Start: {start}
Goal: {goal}
Move one top disk at a time, and never put a disk on a smaller one.
Reply with a JSON list of [disk, source, target] moves, between <answer> and </answer>."""


def questions():
    for distance in DISTANCES:
        for row in hf.sample(DISKS, EACH, distance=distance, seed=distance):
            yield distance, hf.Puzzle(start=hf.State.from_positions(row))


def prompt_for(puzzle):
    return PROMPT.format(start=json.dumps(puzzle.start.stacks), goal=json.dumps(puzzle.goal.stacks))


def pretend_model(prompt):
    """It knows the solution, but leaves out one move in a hundred."""
    start, chance = json.loads(re.search("Start: (.*)", prompt)[1]), random.Random(prompt)
    moves = [move for move in hf.solve(start=start) if chance.random() > 0.01]
    return f"<think>Largest disk first.</think><answer>{json.dumps(moves)}</answer>"


def first_mistake(verdict):
    """The number of the first move that is illegal, gets no closer, or is missing."""
    return verdict.first_detour or verdict.legal_moves + 1


def evaluate(model):
    verdicts = {distance: [] for distance in DISTANCES}
    for distance, puzzle in questions():
        reply = model(prompt_for(puzzle))
        verdicts[distance].append(hf.verify(reply, puzzle, format="json", strict=True))
    print("distance  passed  median first mistake")
    for distance, found in verdicts.items():
        failures = [verdict for verdict in found if verdict.status in ("illegal", "unfinished")]
        mistakes = [first_mistake(verdict) for verdict in failures]
        passed = sum(verdict.solved for verdict in found) / len(found)
        print(f"{distance:8}  {passed:6.0%}  {median(mistakes) if mistakes else '-':>20}")


if __name__ == "__main__":
    evaluate(pretend_model)
