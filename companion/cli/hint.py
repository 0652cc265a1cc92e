"""`chess-buddy hint FEN...`"""

import argparse

from buddy_types.terminal import print_json
from companion.cli.chess_options import add_positions, open_engine, positions
from companion.cli.settings_options import add_settings
from companion.settings import load_settings
from game_engine.coach.hints import find_hint
from game_engine.coach.words import load_words


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_positions(parser)
    add_settings(parser, "play.language=pt")


def run(args: argparse.Namespace) -> int:
    settings = load_settings(args.config, args.set)
    words = load_words(settings.play.language)
    with open_engine(settings) as engine:
        for board in positions(args.fens):
            hint = find_hint(engine, board, words) if board.legal_moves else None
            text = f"{hint.steps[0]} {hint.steps[-1]}" if hint else words.say("step.over")
            if args.jsonl:
                steps = hint.steps if hint else ()
                print_json(
                    {"move": hint and hint.move, "motif": hint and hint.motif, "text": text, "steps": steps}
                )
            else:
                print(text, flush=True)
    return 0
