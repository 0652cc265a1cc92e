"""`chess-buddy opponent FEN... --level N`"""

import argparse
from contextlib import ExitStack

from buddy_types import seeded
from buddy_types.terminal import print_json
from companion.cli.chess_options import add_positions, open_engine, positions
from companion.cli.settings_options import add_settings
from companion.settings import load_settings
from game_engine.opponent.gift import find_gift
from game_engine.opponent.habits import load_habits
from game_engine.opponent.player import OtherEngine, choose_move, level_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_positions(parser)
    parser.add_argument("--level", type=int, default=3, metavar="N", help="1 to 10 (default: 3)")
    parser.add_argument("--gift", action="store_true", help="the deliberately weak move, if there is one")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the same seed gives the same moves")
    add_settings(parser, "engine.habits=club.npz")


def run(args: argparse.Namespace) -> int:
    settings, level = load_settings(args.config, args.set), level_of(args.level)
    habits = load_habits(settings.engine.habits)
    other = OtherEngine(settings.engine) if settings.engine.opponent else None
    with open_engine(settings) as engine, ExitStack() as stack:
        if other:
            stack.callback(other.process.close)
        for board in positions(args.fens):
            rng = seeded(args.seed, "opponent", board.fen())  # so that its place in the list does not matter
            if not board.legal_moves:
                move = None
            elif args.gift:
                move = find_gift(engine, habits, board, rng)
            else:
                move = other.move(board) if other else choose_move(engine, habits, board, level, rng)
            if args.jsonl:
                print_json({"move": move.uci() if move else None})
            else:
                print(f"{move.uci()}  {board.san(move)}" if move else "none", flush=True)
    return 0
