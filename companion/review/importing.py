"""Labels from ELAN's and BORIS's files: which annotations are labels, whose, and of which recording."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import cast, get_args

from buddy_types import InputError
from buddy_types.cells import is_workbook
from buddy_types.documents import read_text
from buddy_types.terminal import some
from companion.review import boris, elan
from companion.review.annotations import Track
from companion.review.events import TIERS
from companion.review.labels import FOLDER, Interval, Word, rater_name
from companion.review.reviewed import Reviewed
from perception.training.labels import WORDS, votes_for

Tell = Callable[[str], None]
_MOST_NAMED = 12


def _tracks(path: Path, times: str) -> list[Track]:
    if not path.is_file():
        raise InputError(f"there is no file {path}")
    if path.suffix.lower() == ".eaf":
        return elan.read_eaf(path)
    if path.name.lower().endswith((".boris", ".boris.gz")):
        return boris.read_project(path)
    if not is_workbook(path) and elan.is_tab_delimited(text := read_text(path)):
        return elan.read_tab_delimited(text, str(path))
    return boris.read_events(path, times)


def _names(names: Sequence[str]) -> str:
    return ", ".join(repr(name[:80]) for name in names[:_MOST_NAMED]) + ", ..." * (len(names) > _MOST_NAMED)


def _holds_labels(track: Track) -> bool:
    """A transcript may hold the word `happy`, and a tier of labels may hold a typing error."""
    known = [one.text.casefold() in WORDS for one in track.annotations if one.text]
    if track.mixed or not known:
        return any(known)
    return track.name.casefold().startswith(elan.LABEL_TIER) or 2 * sum(known) >= len(known)


def _is_ours(media: str, reviewed: Reviewed) -> bool:
    return re.split(r"[/\\]", media)[-1] == f"{reviewed.name}.mp4"


def _of_this_recording(tracks: list[Track], reviewed: Reviewed, path: Path) -> list[Track]:
    """A project may hold many children's videos, and a file may be given with the wrong recording."""
    if own := [
        t for t in tracks if (t.recording == reviewed.id if t.recording else _is_ours(t.media, reviewed))
    ]:
        return own
    if not (unknown := [track for track in tracks if not track.recording]):
        raise InputError(f"{path} was exported from another recording than {reviewed.recording.path}")
    if len(tracks) > len(unknown) or len({track.media for track in unknown}) > 1:
        raise InputError(
            f"{path} labels several videos, and none is {reviewed.name}.mp4. "
            f"Pick one of {_names([track.name for track in unknown])} with --tier"
        )
    return unknown


def _is_by(track: Track, rater: str) -> bool:
    return (track.rater or track.name).casefold() == rater.casefold()


def _is_anonymous(track: Track, reviewed: Reviewed, path: Path) -> bool:
    """Whether its name is no person's. In our BORIS project, only the variable `rater` names one."""
    video = re.split(r"[/\\]", track.media)[-1].rpartition(".")[0]
    things = elan.LABEL_TIER, "default", reviewed.name, path.stem, track.media, video
    return not track.rater and (track.name in things or bool(track.mixed and track.recording))


def _by_rater(tracks: list[Track], rater: str, reviewed: Reviewed, path: Path) -> dict[str, Track]:
    if rater:
        hers = [track for track in tracks if _is_by(track, rater)]
        found = hers or [track for track in tracks if not track.rater] or tracks
        if len(found) > 1:
            raise InputError(
                f"{path}: which of {_names([t.name for t in found])} is {rater}'s? Say so with --tier"
            )
        return {rater: found[0]}
    named: dict[str, Track] = {}
    for track in tracks:
        if _is_anonymous(track, reviewed, path):
            raise InputError(f"{path} does not say whose labels {track.name!r} holds: add --rater NAME")
        name = rater_name(track.rater or track.name)
        if other := next((one for key, one in named.items() if key.casefold() == name.casefold()), None):
            raise InputError(
                f"{path}: {other.name!r} and {track.name!r} are both {name}'s: pick one with --tier"
            )
        named[name] = track
    return named


def _labels(track: Track, where: str, tell: Tell) -> list[Interval]:
    if track.joined:
        raise InputError(
            f"{where} counts its time through several videos: give ours an observation of its own"
        )
    # Beside `positive`, an ethogram's `smile` is another behaviour.
    plain = track.mixed and any(one.text.casefold() in get_args(Word) for one in track.annotations)
    labels, others, words = [], set(), get_args(Word) if plain else WORDS
    for start, end, text in track.annotations:
        if text.casefold() not in words and (track.mixed or not text):
            others.add(text)
            continue
        votes_for(text, f"{where}, at {start:g} s")  # refuses any other word
        if end is None:
            raise InputError(f"{where}: {text} at {start:g} s has no end. A label needs a start and an end")
        labels.append(Interval(start, end, cast(Word, WORDS[text.casefold()])))
    if left := sorted(others - set(TIERS)):
        tell(f"{where}: left out {_names([text or 'blank' for text in left])}, as no label of valence.")
    return labels


def _dropped(old: Sequence[Interval], new: Sequence[Interval]) -> str:
    return some(f"{one.label} from {one.start:g} to {one.end:g} s" for one in sorted({*old} - {*new}))


def _save(reviewed: Reviewed, found: dict[str, list[Interval]], replace: bool, tell: Tell) -> None:
    """An export holds every rater's labels, and some may have labelled more on the page since."""
    changing = {name: old for name in found if (old := reviewed.labels.of(name)) != found[name]}
    dropped = {name: _dropped(old, found[name]) for name, old in changing.items()}
    if any(changing.values()) and (len(changing) > 1 or not replace):
        changes = [
            f"{name} would lose {lost}" if lost else f"{name} would gain labels"
            for name, lost in dropped.items()
        ]
        advice = (
            "Say whose labels to take, with --rater NAME --replace"
            if len(changing) > 1
            else "If that is meant, add --replace. To keep both, import under another name with --rater NAME"
        )
        raise InputError(
            "\n  ".join(["nothing was imported, as the file differs from labels that are saved:", *changes])
            + f"\n{advice}"
        )
    for name, lost in dropped.items():
        reviewed.labels.save(name, found[name])
        if lost:
            tell(f"{name}: dropped {lost}.")


def import_labels(
    reviewed: Reviewed,
    path: Path,
    tell: Tell,
    rater: str = "",
    tier: str = "",
    replace: bool = False,
    times: str = "",
) -> dict[str, list[Interval]]:
    """Save a file's labels beside a recording, and return them by rater. After an error, none has changed."""
    if path.suffix.lower() == ".json" and path.is_file():
        raise InputError(f"a rater's own file needs no import: copy {path} into {reviewed.folder / FOLDER}/")
    tracks = _tracks(path, times)
    if tier and tier not in (names := [track.name for track in tracks]):
        raise InputError(f"{path} has no tier or observation {tier!r}; it has {_names(names) or 'none'}")
    tracks = [track for track in tracks if (track.name == tier if tier else track.name not in TIERS)]
    if not (labelled := [track for track in tracks if _holds_labels(track)]):
        texts = sorted({one.text for track in tracks for one in track.annotations} - {"", *TIERS})
        held = f"; it has {_names(texts)}" if texts else ""
        raise InputError(f"{path} has no label positive, neutral or negative{held}")
    if rater and any(_is_by(track, rater) for track in tracks):  # if hers is empty, another's will not do
        labelled = [track for track in labelled if not track.rater or _is_by(track, rater)]
        if not labelled:
            raise InputError(f"{path} has labels by others, but none by {rater}")
    chosen = _by_rater(_of_this_recording(labelled, reviewed, path), rater, reviewed, path)
    found = {}
    for name, track in chosen.items():
        where = f"{path}, {track.name!r}"
        found[name] = reviewed.labels.checked(_labels(track, where, tell), where)
        if track.media and not track.recording and not _is_ours(track.media, reviewed):
            tell(f"{where} is of the video {track.media!r}. Its start is taken to be the recording's.")
    used = [track for track in tracks if any(one.text not in TIERS for one in track.annotations)]
    if left := [track.name for track in used if track not in chosen.values()]:
        tell(f"{path}: left out {_names(left)}.")
    _save(reviewed, found, replace, tell)
    return found
