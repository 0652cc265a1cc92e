"""`chess-buddy train opponent GAMES.pgn --out MODEL.npz`"""

import argparse
from pathlib import Path

from buddy_types import InputError
from buddy_types.terminal import tell
from companion.cli.chess_options import open_engine
from companion.cli.settings_options import add_settings
from companion.settings import load_settings
from game_engine.opponent.training import choices, fit
from game_engine.pgn import read_games


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "games", type=Path, nargs="+", metavar="GAMES.pgn", help="games of the players to imitate"
    )
    parser.add_argument(
        "--out", type=Path, required=True, metavar="MODEL.npz", help="where to write the model"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    add_settings(parser, "engine.path=stockfish")


def run(args: argparse.Namespace) -> int:
    if args.out.is_dir() or not args.out.parent.is_dir():
        raise InputError(f"cannot write {args.out}: name a file in a folder that exists")
    if args.out.resolve() in [path.resolve() for path in args.games]:
        raise InputError(f"--out would overwrite the games in {args.out}")
    faults: list[InputError] = []
    games = [game for path in args.games for game in read_games(path, faults.append)]
    if not games:
        raise faults[0]
    for fault in faults:
        tell(f"Skipped {fault}")
    tell(f"Looking at {sum(len(game.moves) for game in games)} moves in {len(games)} games ...")
    with open_engine(load_settings(args.config, args.set)) as engine:
        examples = list(choices(engine, games))
    fit(examples, args.seed % 2**32).save(args.out)
    tell(f"Wrote {args.out}. Play against it with --set engine.habits={args.out}")
    return 0
