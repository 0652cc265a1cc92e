"""`chess-buddy transcript GAMES.pgn`"""

import argparse
import dataclasses
import itertools
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

import buddy_types as bt
from buddy_types.terminal import print_json, tell
from companion.cli.settings_options import add_settings
from companion.graph import transcript
from companion.graph.turn_report import turn_record
from companion.offline.scripted import FACES, play_script
from companion.offline.session import OfflineSession
from companion.settings import load_settings
from game_engine.pgn import read_games
from game_engine.stockfish_download import ensure_stockfish

_MAX_PACE = 600  # seconds
_SWING = 0.2  # in winning chances: the size of a mistake
_SMILE = 0.1  # of the lips' mean; a smaller curve cannot be seen


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("games", type=Path, metavar="GAMES.pgn")
    parser.add_argument(
        "--face", choices=FACES, default="none", help="the child's; `game` follows her chances"
    )
    parser.add_argument("--side", choices=("white", "black"), help="the child's (default: white)")
    parser.add_argument("--condition", metavar="NAME", help="as for `sim`")
    parser.add_argument("--preset", default="", metavar="NAME", help="shipped settings, such as leite")
    parser.add_argument("--first", type=int, default=1, metavar="N", help="the game to start at, from 1")
    parser.add_argument("--games", dest="count", type=int, metavar="N", help="how many games (default: all)")
    parser.add_argument("--pace", type=float, default=8.0, metavar="SECONDS", help="for each of her moves")
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    parser.add_argument("--jsonl", action="store_true", help="print a line of JSON for each of her moves")
    add_settings(parser, "appraisal.model=neural")


def _shown(expression: bt.Expression) -> str:
    pose = expression.pose
    lips = (pose.lip_upper_left + pose.lip_upper_right + pose.lip_lower_left + pose.lip_lower_right) / 4
    mouth = "smiling" if lips > _SMILE else "mouth down" if lips < -_SMILE else ""
    name = "" if expression.name == "neutral" and mouth else expression.name.replace("_", " ")
    return ", ".join(filter(None, (name, mouth)))


def _lines(messages: Iterable[bt.Message]) -> Iterator[str]:
    """What happened, in order. The buddy's face is told when it changes, and not its blinks and glances."""
    move = showing = ""
    chances = 0.0
    for message in messages:
        match message:
            case bt.Position(change="child_move" | "robot_move"):
                move = transcript.numbered(message.start_fen, message.moves)
                if message.change == "robot_move":
                    yield f"  the buddy plays {move}"
                if message.change == "robot_move" and message.outcome:
                    yield transcript.ending(message.outcome)
            case bt.Position(change="end", outcome=bt.Outcome() as outcome):
                yield transcript.ending(outcome)
            case bt.Hint() if move and abs(message.state - chances) >= _SWING:
                yield f"    which makes her chances {message.state:+.2f}"
            case bt.Situation():
                chances = message.state
                judged = "" if message.judgement == "good" else f", {message.judgement}"
                mate = (
                    f", mate in {abs(message.mate)} for {'her' if message.mate > 0 else 'the buddy'}"
                    if message.mate
                    else ""
                )
                yield f"{move:<13} chances {message.state:+.2f}{judged}{mate}"
            case bt.Emotion() if message.cause not in ("start", "decay"):
                yield f"    felt    {message.name.replace('_', ' ')}, mood {message.mood:+.2f}"
            case bt.Expression(cause="reaction" | "emotion") if _shown(message) != showing:
                showing = _shown(message)
                yield f"    showed  {showing}"
            case bt.Act() if message.strategy or message.withheld:
                chose = (message.strategy or "to withhold a strategy").replace("_", " ")
                yield f"    chose   {chose}, at valence {message.valence:.2f}"
            case bt.Speech() if message.text:
                yield f'    said    "{message.text}"'


def _records(messages: list[bt.Message], game: int) -> Iterator[dict[str, object]]:
    """Each turn as `sim --jsonl` prints it, with all that was shown and said from that move to her next."""
    showed, speech = dict[int, list[str]](), dict[int, list[str]]()
    turn = 0
    for message in messages:
        match message:
            case bt.Situation():
                turn = message.turn
            case bt.Expression(cause="reaction" | "emotion"):
                showed.setdefault(turn, []).append(_shown(message))
            case bt.Speech() if message.text:
                speech.setdefault(turn, []).append(message.text)
    for message in messages:
        if isinstance(message, bt.Turn):
            more = {
                "game": game,
                "showed": showed.get(message.turn, []),
                "speech": speech.get(message.turn, []),
            }
            yield turn_record(message) | more


def run(args: argparse.Namespace) -> int:
    if args.first < 1 or (args.count is not None and args.count < 1):
        raise bt.InputError("--first and --games count from 1")
    if not 0 <= args.pace <= _MAX_PACE:
        raise bt.InputError(f"--pace must be from 0 to {_MAX_PACE} seconds")
    settings, refused = load_settings(args.config, [f"play.seed={args.seed}", *args.set], args.preset), []

    def refuse(error: bt.InputError) -> None:
        refused.append(error)
        tell(f"chess-buddy: {error}")

    play = settings.play
    child = bt.Setup(
        child="Ana" if play.child == bt.GUEST else play.child,  # a guest would not be remembered
        side=args.side or play.side,
        condition=args.condition or play.condition,
        level=play.level,
    )
    wanted = (game for game in read_games(args.games, refuse) if game.index + 1 >= args.first)
    games = itertools.islice(wanted, args.count)
    if (first := next(games, None)) is None:
        raise bt.InputError(f"{args.games} has no game from number {args.first} on")
    if not settings.engine.path:
        ensure_stockfish(tell)
    with closing(OfflineSession(settings)) as session:
        for game in itertools.chain([first], games):
            if not game.moves:
                tell(f"{args.games}: game {game.index + 1} has no moves")
                continue
            setup = dataclasses.replace(child, fen=game.start_fen, script=game.moves)
            messages = play_script(session, setup, args.face, args.pace)
            if args.jsonl:
                for record in _records(list(messages), game.index):
                    print_json(record)
            else:
                print(f"\nGame {game.index + 1}: {setup.child} plays {setup.side}")
                for line in _lines(messages):
                    print(line, flush=True)
    return 1 if refused else 0
