"""Watch an agent feel its way through the gridworld: python -m examples.gridworld"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from emotion_core.neural import NeuralAgent
from examples.gridworld.feelings import EMOTION, learn
from examples.gridworld.world import World
from examples.timeline import plot


def main(argv: Sequence[str] | None = None) -> None:
    """Train the normalisers, then print each event with the state after it."""
    parser = argparse.ArgumentParser(
        prog="python -m examples.gridworld", description="The neural model's world."
    )
    parser.add_argument("--turns", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--elman", action="store_true", help="use the Elman calculator, not the linear one")
    parser.add_argument("--map", action="store_true", help="draw the world after every turn")
    parser.add_argument("--plot", type=Path, metavar="PNG", help="draw joy and distress over time")
    args = parser.parse_args(argv)
    if not 1 <= args.turns <= 100_000:
        parser.error("--turns must be from 1 to 100000")
    world, agent, history = World(args.seed), NeuralAgent(learn(args.seed, args.elman)), []
    for turn in range(args.turns):
        agent.advance(1)
        for event, features in world.turn():
            print(f"{turn:>5}  {event:<22}{agent.perceive(event, features)[EMOTION]:+.2f}")
        history.append((turn, agent.emotions))
        if args.map or turn == args.turns - 1:
            print(world.picture(), end="\n\n")
    if args.plot:
        try:
            plot(history, args.plot, "Joy (above 0) and distress in the gridworld")
        except (OSError, ValueError) as error:
            sys.exit(f"cannot write {args.plot}: {error}")


if __name__ == "__main__":
    main()
