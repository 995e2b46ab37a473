"""`course figures`: write the figures of lessons as files, with an index page."""

from collections.abc import Mapping
from pathlib import Path

from nbformat import NotebookNode

from course.export import inputs
from course.export.choosing import Choice
from course.export.gallery import Gallery
from course.export.order import Order, claim, figures_counted
from course.notebook import Lesson
from course.running import Request, run_lessons


def export_figures(
    choice: Choice,
    out: Path,
    request: Request,
    values: Mapping[str, str],
    jobs: int | None = None,
    force: bool = False,
) -> Path:
    """Write the chosen figures into `out`, unless they are there already; return the index page."""
    owners: dict[str, str] = {}
    installed = inputs.installation()
    orders = [Order(*wanted, request, values, installed) for wanted in choice.items()]
    for order in orders:
        for figure in order.drawings:
            claim(figure.name, order.lesson, figure.cell, owners)
    requests = {}
    with Gallery(out) as gallery:
        gallery.refuse_site()
        for order in orders if not force else ():
            gallery.refuse_translation(order.expected, order.language)
        for order in orders:
            if not force and (names := order.already_in(gallery)):
                order.report({name: gallery.figures[name] for name in names})
                print(f"{order.lesson.name}: {figures_counted(names)}, up to date")
            elif any(cell.cell_type == "code" for cell in order.notebook.cells):
                requests[order.lesson] = order.request_for(gallery)

    def write(lesson: Lesson, notebook: NotebookNode) -> str:
        order = next(order for order in orders if order.lesson == lesson)
        made = order.made(notebook, owners)
        with Gallery(out) as gallery:  # only briefly, so that other exports can go on beside
            order.store(made, gallery)
        order.report({name: entry for name, (entry, _files) in made.items()})
        return figures_counted(list(made))

    try:
        run_lessons(list(requests), write, values, requests, jobs)
    finally:
        with Gallery(out) as gallery:
            index = gallery.write_index()
    return index
