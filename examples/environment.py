"""The puzzle as a Gymnasium environment, with an action mask and a reward from the exact distance.

pip install gymnasium
python examples/environment.py
"""

from itertools import permutations

import gymnasium as gym
import numpy as np

import hanoi_fast as hf


class HanoiEnv(gym.Env):
    """An observation is each disk's peg, and an action a pair of pegs. The goal is the last peg."""

    def __init__(self, disks=4, pegs=3, rule="classic", distance=None):
        """Episodes start `distance` moves from the goal, or else from the first peg."""
        self.puzzle, self.distance = hf.Puzzle(disks, pegs=pegs, rule=rule), distance
        self.pairs = list(permutations(range(pegs), 2))
        self.action_space = gym.spaces.Discrete(len(self.pairs))
        self.observation_space = gym.spaces.MultiDiscrete([pegs] * disks)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.state = self.puzzle.start
        if self.distance is not None:
            seed = int(self.np_random.integers(2**63))
            (row,) = hf.sample(self.puzzle, 1, distance=self.distance, seed=seed)
            self.state = hf.State.from_positions(row, self.puzzle.pegs)
        return self.observe()

    def step(self, action):
        """The reward is the ground gained. An illegal action moves nothing, and costs 1."""
        _, before = self.observe()
        if not before["action_mask"][action]:
            observation, info = self.observe()
            return observation, -1.0, False, False, info
        self.state = self.state.after(self.pairs[action], self.puzzle.rule)
        observation, info = self.observe()
        reward = float(before["distance"] - info["distance"])
        return observation, reward, info["distance"] == 0, False, info

    def observe(self):
        positions, rule = np.array(self.state.positions), self.puzzle.rule
        legal = {(source, target) for _, source, target in self.state.moves(rule)}
        (distance,) = hf.distances([positions], goal=self.puzzle.goal, rule=rule)
        mask = np.array([pair in legal for pair in self.pairs], np.int8)
        return positions, {"action_mask": mask, "distance": int(distance)}


if __name__ == "__main__":
    env = HanoiEnv(3, distance=5)
    env.action_space.seed(0)
    (_, info), is_solved, steps, total = env.reset(seed=0), False, 0, 0
    while not is_solved:
        _, reward, is_solved, _, info = env.step(env.action_space.sample(info["action_mask"]))
        steps, total = steps + 1, total + reward
    print(f"Random legal moves solved it in {steps} steps, for a return of {total:g}.")
