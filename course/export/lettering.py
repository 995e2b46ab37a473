"""The text of a laid-out figure: where it stands, what of it cannot be read, and line breaks."""

import re
from collections.abc import Iterator
from itertools import combinations

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Annotation, Text
from matplotlib.transforms import Bbox, BboxBase

SLACK = 0.015  # inches: the box of a text is a little larger than its ink
BREAKS = re.compile(r"\$[^$]*\$|( |(?<=[、。：])|(?=（)|(?<=[のをはがにと])(?![ぁ-ん、。]))")

Fault = tuple[str, ...]  # what is wrong, and the texts that it concerns


def faults(figure: Figure) -> set[Fault]:
    """Return the texts that are cut off, lie on one another, or have outgrown their panel."""
    slack = SLACK * figure.dpi
    boxes = [(text, _box(text).padded(-slack)) for text in _lettering(figure)]
    ticks = {label for ax in figure.axes for label in ax.get_xticklabels()}
    found: set[Fault] = set()
    for text, box in boxes:
        if not _within(box, figure.bbox):
            found.add(("cut off", _words(text)))
        elif (ax := text.axes) and text in ax.texts and not _within(box, ax.bbox.padded(4 * slack)):
            found.add(("outside its panel", _words(text)))
    for (one, box), (other, other_box) in combinations(boxes, 2):
        gap = 5 * slack * (one in ticks and other in ticks)  # or 90 and 120 read as 90120
        if box.padded(gap, 0).overlaps(other_box) and not (_slanted(one) or _slanted(other)):
            found.add(("overlapping", _words(one), _words(other)))
    return found


def smallest_size(figure: Figure) -> float:
    """Return the size of the smallest text, in points."""
    sizes = (float(t.get_fontsize()) for t in _lettering(figure) if isinstance(t, Text))
    return min(sizes, default=np.inf)


def wrap(text: Text, room: float) -> bool:
    """Break `text` into lines of about `room` pixels at most; return whether it has changed."""
    whole, box = text.get_text(), text.get_window_extent()
    length = box.height if text.get_rotation() == 90 else box.width
    if length <= room:
        return False
    lines = whole.split("\n")
    width = max(map(len, lines)) * room / length
    text.set_text("\n".join(part for line in lines for part in _parts(line, width)))
    return text.get_text() != whole


def _parts(line: str, width: float) -> list[str]:
    """Cut `line` evenly between words, and never within a formula."""
    places = [found.start() for found in BREAKS.finditer(line) if found[1] is not None]
    places = [place for place in places if 1 < place < len(line) - 2]
    if len(line) <= width or not places:
        return [line]
    cut = min(places, key=lambda place: abs(place - len(line) / np.ceil(len(line) / width)))
    return [line[:cut], *_parts(line[cut:].lstrip(), width)]


def _lettering(figure: Figure) -> list[Artist]:
    artists = [*figure.texts, *figure.legends, *(a for ax in figure.axes for a in _of_axes(ax))]
    return [artist for artist in artists if artist.get_visible() and _words(artist).strip()]


def _of_axes(ax: Axes) -> Iterator[Artist]:
    if not ax.get_visible():
        return
    ax.get_tightbbox()  # puts the titles and the labels in their places
    if ax.name == "3d":  # the rest finds its place only while it is drawn
        yield ax.title
        return
    yield from (child for child in ax.get_children() if isinstance(child, Text))
    if legend := ax.get_legend():
        yield legend
    for axis in (ax.xaxis, ax.yaxis):
        if ax.axison and axis.get_visible():
            yield axis.label
            low, high = sorted(axis.get_view_interval())
            for minor in (False, True):
                for label in axis.get_ticklabels(minor=minor):
                    if low <= label.get_position()[axis is ax.yaxis] <= high:
                        yield label


def _box(artist: Artist) -> Bbox:
    if isinstance(artist, Annotation):  # without its arrow
        artist.get_window_extent()
        return Text.get_window_extent(artist)
    return artist.get_window_extent()


def _words(artist: Artist) -> str:
    return " ".join(artist.get_text().split()) if isinstance(artist, Text) else "the legend"


def _slanted(artist: Artist) -> bool:
    return isinstance(artist, Text) and artist.get_rotation() % 90 != 0


def _within(box: Bbox, frame: BboxBase) -> bool:
    return frame.contains(*box.min) and frame.contains(*box.max)
