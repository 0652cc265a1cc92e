"""Play with the pet: python -m examples.peteei"""

import argparse
import contextlib
import difflib
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from examples.peteei.pet import VARIANTS, Pet
from examples.timeline import plot


def answer(pet: Pet, line: str) -> str:
    """What the terminal shows for one line."""
    command, known = "_".join(line.lower().split()) or "wait", [*pet.commands, "wait", "why", "help", "quit"]
    if command == "help":
        return "You can: " + ", ".join(known).replace("_", " ")
    if command == "why":
        reasons = [
            emotion.explain()
            for emotion in pet.mind.emotions
            if pet.felt.get(emotion.name) == emotion.intensity
        ]
        return "\n".join(reasons) or "No reason."
    if command not in known:
        near = difflib.get_close_matches(command, known, n=1) or ["help"]
        return f"PETEEI does not know that. Try: {near[0].replace('_', ' ')}"
    action = pet.respond(command)
    bars = [f"  {name:<16}{'#' * round(20 * level):<21}{level:.2f}" for name, level in pet.felt.items()]
    body = ", ".join(f"{name} {level:.1f}" for name, level in pet.body.items())
    return "\n".join([f"[{pet.scene}] PETEEI: {action}".replace("_", " "), *bars, f"  ({body})"])


def main(argv: Sequence[str] | None = None) -> None:
    """Read commands until `quit` or the end of the input."""
    parser = argparse.ArgumentParser(
        prog="python -m examples.peteei", description="FLAME's pet, in a terminal."
    )
    parser.add_argument("--variant", choices=VARIANTS, default="learning", help="learning is fuzzy too")
    parser.add_argument("--seed", type=int, default=0, help="for the random variant")
    parser.add_argument("--plot", type=Path, metavar="PNG", help="draw its emotions over time at the end")
    args = parser.parse_args(argv)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")  # a stray byte is one more word that the pet does not know
    pet = Pet(args.variant, args.seed)
    print(answer(pet, "help"))
    with contextlib.suppress(EOFError, KeyboardInterrupt):
        while (line := input("> ").strip()).lower() != "quit":
            print(answer(pet, line))
    if args.plot:
        try:
            plot(pet.history, args.plot, f"PETEEI, {args.variant}")
        except (OSError, ValueError) as error:
            sys.exit(f"cannot write {args.plot}: {error}")


if __name__ == "__main__":
    main()
