"""ELAN's files: an annotation document (EAF 3.0) to write and read, and its tab-delimited text to read."""

import datetime
import itertools
import re
import xml.etree.ElementTree as ET
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import get_args
from urllib.parse import unquote

from buddy_types import InputError
from companion.review.annotations import RECORDING, Annotation, Track
from companion.review.events import Event
from companion.review.labels import Interval, Word

LABEL_TIER = "valence"  # a rater's is `valence: NAME`
_MAX_BYTES = 64 * 2**20
_DOCUMENT = {
    "AUTHOR": "Chess Buddy",
    "FORMAT": "3.0",
    "VERSION": "3.0",
    "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance",
    "xsi:noNamespaceSchemaLocation": "http://www.mpi.nl/tools/elan/EAFv3.0.xsd",
}
_POINTED = (r"\d+:\d\d:\d\d\.\d+", r"\d+\.\d+")  # hh:mm:ss.ms and ss.msec, in tab-delimited text
_BLINK = 0.2  # seconds; nobody labels only shorter stretches
_ANY_TIME = re.compile(r"\d[\d:.]*")
_TIME_TITLE = re.compile(r".* - (hh:mm:ss\.ms|ss\.msec|msec|PAL.*|NTSC.*)")  # the words before are translated


def _add(parent: ET.Element, tag: str, text: str | None = None, **attributes: str) -> ET.Element:
    (element := ET.SubElement(parent, tag, attributes)).text = text
    return element


def _add_types(root: ET.Element) -> None:
    for name, more in (("event", {}), (LABEL_TIER, {"CONTROLLED_VOCABULARY_REF": LABEL_TIER})):
        _add(root, "LINGUISTIC_TYPE", None, LINGUISTIC_TYPE_ID=name, TIME_ALIGNABLE="true", **more)
    _add(root, "LANGUAGE", LANG_ID="eng")
    vocabulary = _add(root, "CONTROLLED_VOCABULARY", CV_ID=LABEL_TIER)
    for word in get_args(Word):
        _add(_add(vocabulary, "CV_ENTRY_ML", CVE_ID=word), "CVE_VALUE", word, LANG_REF="eng")


def eaf(
    recording: str,
    video: Path | None,
    events: Mapping[str, Sequence[Event]],
    raters: Mapping[str, Sequence[Interval]],
) -> bytes:
    """A tier for each kind of event and each rater, and an empty one to label in. The video is beside it."""
    now = datetime.datetime.now().astimezone().isoformat(timespec="seconds")
    root = ET.Element("ANNOTATION_DOCUMENT", {"DATE": now, **_DOCUMENT})
    header = _add(root, "HEADER", MEDIA_FILE="", TIME_UNITS="milliseconds")
    if video:
        address, beside = video.resolve().as_uri(), f"./{video.name}"
        _add(header, "MEDIA_DESCRIPTOR", MEDIA_URL=address, MIME_TYPE="video/mp4", RELATIVE_MEDIA_URL=beside)
    order, slots, numbers = _add(root, "TIME_ORDER"), list[tuple[int, ET.Element, str]](), itertools.count(1)
    tiers = [({"TIER_ID": LABEL_TIER}, LABEL_TIER, list[Event]())]
    for rater, labels in raters.items():
        own = [Event(one.start, one.end, one.label) for one in labels]
        tiers.append(({"TIER_ID": f"{LABEL_TIER}: {rater}", "ANNOTATOR": rater}, LABEL_TIER, own))
    tiers += [({"TIER_ID": name}, "event", list(found)) for name, found in events.items()]
    for names, kind, found in tiers:
        tier = _add(root, "TIER", None, LINGUISTIC_TYPE_REF=kind, **names)
        for start, end, text in found:
            one = _add(_add(tier, "ANNOTATION"), "ALIGNABLE_ANNOTATION", ANNOTATION_ID=f"a{next(numbers)}")
            if kind == LABEL_TIER:
                one.set("CVE_REF", text)
            _add(one, "ANNOTATION_VALUE", text)
            slots += [
                (round(1000 * start), one, "TIME_SLOT_REF1"),
                (round(1000 * end), one, "TIME_SLOT_REF2"),
            ]
    for n, (time, one, side) in enumerate(sorted(slots, key=lambda slot: slot[0]), 1):
        _add(order, "TIME_SLOT", TIME_SLOT_ID=f"ts{n}", TIME_VALUE=str(time))
        one.set(side, f"ts{n}")
    _add(header, "PROPERTY", recording, NAME=RECORDING)
    _add(header, "PROPERTY", str(len(slots) // 2), NAME="lastUsedAnnotationId")
    _add_types(root)
    ET.indent(root, "    ")
    return bytes(ET.tostring(root, "UTF-8", xml_declaration=True)) + b"\n"


def _track(tier: str, annotator: str = "") -> Track:
    named = re.fullmatch(rf"{LABEL_TIER}\s*:\s*(.+)", tier, re.IGNORECASE)
    return Track(tier, named[1] if named else annotator)


def _spans(root: ET.Element, offset: int) -> dict[str | None, tuple[float, float | None]]:
    """Each annotation's times. One that shares its parent's, or has none of its own, gets no end."""
    slots = {s.get("TIME_SLOT_ID"): s.get("TIME_VALUE") for s in root.iterfind("TIME_ORDER/TIME_SLOT")}
    spans: dict[str | None, tuple[float, float | None]] = {}
    for one in root.iter("ALIGNABLE_ANNOTATION"):
        start, end = (slots[one.get(side)] for side in ("TIME_SLOT_REF1", "TIME_SLOT_REF2"))
        aligned = (int(end) + offset) / 1000 if start and end else None
        spans[one.get("ANNOTATION_ID")] = (int(start or end or 0) + offset) / 1000, aligned
    dependents = {one.get("ANNOTATION_ID"): one for one in root.iter("REF_ANNOTATION")}
    divided = {one.get("PREVIOUS_ANNOTATION") for one in dependents.values()}
    for name, one in dependents.items():
        begins, ends = spans.get(one.get("ANNOTATION_REF"), (0.0, None))
        spans[name] = begins, None if name in divided or one.get("PREVIOUS_ANNOTATION") else ends
    return spans


def read_eaf(path: Path) -> list[Track]:
    """Each tier of an annotation document."""
    if path.stat().st_size > _MAX_BYTES:
        raise InputError(f"{path} is larger than the limit of {_MAX_BYTES >> 20} MiB")
    try:
        root = ET.parse(path).getroot()
        if root.tag != "ANNOTATION_DOCUMENT":
            raise ValueError(f"it is a {root.tag}")
        media = [one.attrib for one in root.iterfind("HEADER/MEDIA_DESCRIPTOR")]
        # Of several videos, ours has its own offset.
        main = next((one for one in media if one.get("MIME_TYPE") == "video/mp4"), media[0] if media else {})
        spans = _spans(root, int(main.get("TIME_ORIGIN", 0)))
    except (ET.ParseError, ValueError, LookupError) as error:
        raise InputError(f"{path} is damaged, or is not an ELAN file: {error}") from None
    tracks = []
    for tier in root.iterfind("TIER"):
        tracks.append(track := _track(tier.get("TIER_ID", ""), tier.get("ANNOTATOR", "")))
        track.recording = root.findtext(f"HEADER/PROPERTY[@NAME='{RECORDING}']", "").strip()
        track.media = unquote(main.get("MEDIA_URL", ""))
        for one in tier.iterfind("ANNOTATION/*"):
            start, end = spans.get(one.get("ANNOTATION_ID"), (0.0, None))
            track.annotations.append(Annotation(start, end, one.findtext("ANNOTATION_VALUE", "").strip()))
    return tracks


def _form(rows: Sequence[Sequence[str]], titles: Sequence[str]) -> tuple[str, float]:
    """The one form in which all of a file's times are read, and the seconds that its last number counts."""
    clocks, seconds = ({sum(bool(re.fullmatch(form, c)) for c in row) for row in rows} for form in _POINTED)
    if any(clocks):
        return _POINTED[0], 1.0
    if len(seconds) == 1 and max(seconds) > 1:
        return _POINTED[1], 1.0
    if any(seconds) or any(title.endswith("ss.msec") for title in titles):
        return r"\d+(\.\d+)?", 1.0  # a spreadsheet saves 4.0 as 4
    return r"\d+", 0.001


def _begin_and_end(cells: Sequence[str], form: str, unit: float, where: str) -> tuple[float, float]:
    """ELAN writes the begin, end and duration in each form that was ticked, and need not name them."""
    times = [
        unit * sum(float(part) * 60**n for n, part in enumerate(cell.split(":")[::-1]))
        for cell in cells
        if re.fullmatch(form, cell)
    ][-3:]
    if len(times) == 3 and abs(times[1] - times[0] - times[2]) < 0.002:
        return times[0], times[1]
    if len(times) >= 2:  # a number before them is the participant's
        return times[-2], times[-1]
    raise InputError(f"{where}: export it with the begin and end times, as hh:mm:ss.ms, ss.msec or msec")


def _rows(text: str) -> list[tuple[int, list[str]]]:
    """ELAN quotes no cell of tab-delimited text, but for its lines on the media."""
    lines = ((n, line) for n, line in enumerate(text.split("\n"), 1) if not line.startswith('"#'))
    return [(n, [cell.strip() for cell in line.split("\t")]) for n, line in lines if line.strip()]


def is_tab_delimited(text: str) -> bool:
    """Whether a text is ELAN's export: with ELAN's titles, or with none and times in its first row."""
    first = next((cells for _, cells in _rows(text[:10_000])), [])
    return (
        bool(first and _TIME_TITLE.fullmatch(first[0])) or sum(map(bool, map(_ANY_TIME.fullmatch, first))) > 1
    )


def _times_and_values(cells: list[str], titles: list[str]) -> tuple[list[str], list[tuple[str, str]]]:
    """A row's cells up to its last time, and its annotations with their tiers."""
    if titles:
        count = sum(bool(_TIME_TITLE.fullmatch(title)) for title in titles)
        return cells[:count], list(zip(titles[count:], cells[count:], strict=False))
    places = [n for n, cell in enumerate(cells) if _ANY_TIME.fullmatch(cell)] or [0]
    after = next(n + 1 for n in places if n + 1 not in places and (n - 1 in places or n == places[-1]))
    tier = LABEL_TIER if places[0] == 0 and not cells[0].isdigit() else cells[0]
    return cells[:after], [(tier, value) for value in cells[after : after + 1]]


def read_tab_delimited(text: str, where: str) -> list[Track]:
    """Each tier, from a row for each annotation or a column for each tier."""
    rows, tracks = _rows(text), dict[str, Track]()
    titles = rows.pop(0)[1] if _TIME_TITLE.fullmatch(rows[0][1][0]) else []
    # An export of several files names them on lines of their own, or in each row by name, path or both.
    named = {cell for _, cells in rows for cell in cells if cell.endswith(".eaf")}
    paths = {name for name in named if re.search(r"[/\\]", name)}
    if len(files := set(re.findall(r'(?m)^"#.*\.eaf"$', text)) or paths or named) > 1:
        raise InputError(f"{where} joins {len(files)} ELAN files: export only this recording's")
    kinds = {title.rpartition(" - ")[0] for title in titles if _TIME_TITLE.fullmatch(title)}
    if len(kinds) < 3 and any(kind.casefold().startswith(("dur", "dauer")) for kind in kinds):
        raise InputError(f"{where} gives durations: export it with both the begin and the end times")
    parts = {line: _times_and_values(cells, titles) for line, cells in rows}
    form, unit = _form([times for times, _ in parts.values()], titles)
    spans = [_begin_and_end(times, form, unit, f"{where}, line {line}") for line, (times, _) in parts.items()]
    if unit < 1 and spans and not titles and all(end - start < _BLINK for start, end in spans):
        raise InputError(f"{where} could be in seconds or milliseconds: export it again, as hh:mm:ss.ms")
    for (start, end), (_, values) in zip(spans, parts.values(), strict=True):
        for tier, value in values:
            if value:
                tracks.setdefault(tier, _track(tier)).annotations.append(Annotation(start, end, value))
    return list(tracks.values())
