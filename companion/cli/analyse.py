"""`chess-buddy analyse GAMES.pgn`"""

import argparse
from pathlib import Path

import chess

from buddy_types import InputError
from buddy_types.terminal import print_json, tell
from companion.cli.chess_options import open_engine
from companion.cli.settings_options import add_settings
from companion.settings import load_settings
from game_engine.analysis import AnalysedMove, analyse_game
from game_engine.coach.words import load_words
from game_engine.pgn import read_games

_SIDES = {"white": [chess.WHITE], "black": [chess.BLACK], "both": chess.COLORS}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("games", type=Path, metavar="GAMES.pgn")
    parser.add_argument("--side", choices=_SIDES, default="both", help="whose moves to judge (default: both)")
    parser.add_argument("--jsonl", action="store_true", help="print a line of JSON for each move")
    add_settings(parser, "play.language=pt")


def _print_text(row: AnalysedMove) -> None:
    board, said = chess.Board(row.fen), row.explanation or row.praise
    move = board.variation_san([chess.Move.from_uci(row.move)])
    better = (
        ""
        if row.judgement == "good"
        else f"{row.judgement}; best {board.san(chess.Move.from_uci(row.best))}."
    )
    print(f"  {move:<14}{row.state:+.2f}  {better} {said.text if said else ''}".rstrip(), flush=True)


def run(args: argparse.Namespace) -> int:
    settings, refused = load_settings(args.config, args.set), []

    def refuse(error: InputError) -> None:
        refused.append(error)
        tell(f"chess-buddy: {error}")

    games = read_games(args.games, refuse)
    with open_engine(settings) as engine:
        for game in games:
            if not game.moves:
                tell(f"{args.games}: game {game.index + 1} has no moves")
            elif not args.jsonl:
                print(f"Game {game.index + 1}")
            for row in analyse_game(engine, game, _SIDES[args.side], load_words(settings.play.language)):
                (print_json if args.jsonl else _print_text)(row)
    return 1 if refused else 0
