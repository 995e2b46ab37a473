"""The papers and their key as PDF, in the current language. layout.typ has their look."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from course import typeset
from course.common.by_hand import ByHand
from course.common.statements import title
from course.common.templates import written
from course.typeset import quoted
from course.worksheets.papers import Paper
from helpers import language
from helpers.language import _

LAYOUT = Path(__file__).with_name("layout.typ")


class Markdown(NamedTuple):
    """Text that pandoc is to turn into Typst."""

    text: str


Source = Iterator[str | Markdown]


def papers_pdf(papers: Sequence[Paper], set_name: str) -> bytes:
    """Typeset the papers. Nothing in them is a solution."""
    labels = _labels(_("Set {name}").format(name=set_name), _("Name"), _("Room to work"))
    return _pdf(
        piece
        for number, paper in enumerate(papers, start=1)
        for piece in _call("paper", f"{_heading(number)}, {labels}", paper, _question)
    )


def key_pdf(papers: Sequence[Paper], set_name: str, seed: int) -> bytes:
    """Typeset each paper's answers, with the working and what the usual mistakes give."""
    heading = _("Key to set {name}").format(name=set_name)
    note = _("Keep this key and its seed from the students. The seed is {seed}.").format(seed=seed)
    pieces: list[str | Markdown] = [f"#show: key.with({_labels(heading, note)})\n"]
    for number, paper in enumerate(papers, start=1):
        pieces += _call("answers", _heading(number), paper, _solution)
    return _pdf(pieces)


def _call(function: str, arguments: str, paper: Paper, entry: Callable[[ByHand], Source]) -> Source:
    yield f"#{function}({arguments}, ("
    for task in paper:
        yield f"(lesson: {quoted(title(task.recipe.topic))}, "
        yield from entry(task)
        yield "),"
    yield "))\n"


def _question(task: ByHand) -> Source:
    yield from ("text: ", Markdown(task.statement()), ", blanks: ")
    yield from _array(_blanks(task))


def _solution(task: ByHand) -> Source:
    answer = task.solution()
    parts = zip(_blanks(task), answer if task.parts else [answer], strict=True)
    yield "answers: "
    yield from _array(f"{name} = ${written(part)}$" for name, part in parts)
    yield from (", working: ", Markdown(task.worded(task.working)), ", mistakes: ")
    yield from _array(
        text for wrong, message in task.mistakes for text in (f"${written(wrong())}$", _(message))
    )


def _blanks(task: ByHand) -> list[str]:
    return [_(name) for name in task.recipe.blanks or task.parts] or [_("Answer")]


def _heading(number: int) -> str:
    return quoted(_("Paper {number}").format(number=number))


def _labels(*texts: str) -> str:
    return ", ".join(map(quoted, texts))


def _array(texts: Iterable[str]) -> Source:
    yield "("
    for text in texts:
        yield from (Markdown(text), ",")
    yield ")"


def _pdf(source: Iterable[str | Markdown]) -> bytes:
    pieces = list(source)
    texts = list(dict.fromkeys(piece.text for piece in pieces if isinstance(piece, Markdown)))
    as_one = f"\n\n{typeset.DIVIDER}\n\n".join(texts)  # thousands of files overflow a command line
    markup = dict(zip(texts, typeset.to_typst([as_one]), strict=True))
    body = (f"[{markup[p.text]}]" if isinstance(p, Markdown) else p for p in pieces)
    start = typeset.preamble(language.current) + LAYOUT.read_text(encoding="utf-8")
    return typeset.pdf(start + "".join(body))
