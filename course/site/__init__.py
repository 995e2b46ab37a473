"""`course site`: the lessons as a static website, in every language.

`outputs` finds what each lesson prints and draws, `chapter` and `pages` write the sources of one
edition, and `building` has Sphinx turn them into HTML. The scripts of the pages are in static/.
"""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from course.errors import CourseError
from course.files import Folder
from course.notebook import Lesson
from course.recording.lessons import recordings
from course.site.building import build, configuration, folder_of
from course.site.labs import scripts
from course.site.outputs import animations, with_outputs
from course.site.pages import sources
from course.site.repository import Repository
from course.site.wheel import pack
from course.translation.editions import in_language
from helpers.language import LANGUAGES, add_catalog, use_language

add_catalog(__file__)

MARKER = ".nojekyll"  # without it, GitHub Pages leaves out the folders that start with "_"


def export_site(
    lessons: Sequence[Lesson],
    out: Path,
    jobs: int | None = None,
    repository: Repository | None = None,
) -> Path:
    """Write the site of `lessons` into `out`, once all of it is built; return its home page."""
    with Folder(out) as folder:
        if folder.written and MARKER not in folder.written:
            raise CourseError(f"{out} holds lessons, figures or slides. Choose another --out.")
        _publish(_built(lessons, folder, jobs, repository), folder)
    return out / "index.html"


def _built(
    lessons: Sequence[Lesson], earlier: Folder, jobs: int | None, repository: Repository | None
) -> dict[str, bytes]:
    editions = {code: [in_language(lesson, code) for lesson in lessons] for code in LANGUAGES}
    everything = list(dict.fromkeys(lesson for edition in editions.values() for lesson in edition))
    notebooks, gifs = with_outputs(everything, jobs), animations(everything, jobs)
    places = {
        lesson: f"{folder_of(code)}labs/{lesson.name}/"
        for code, edition in editions.items()
        for lesson in edition
    }
    recorded, wheel = recordings(notebooks, places, earlier, jobs), pack()
    inputs = []
    for language, edition in editions.items():
        use_language(language)
        try:
            ran = {lesson: notebooks[lesson] for lesson in edition}
            pages = sources(ran, gifs, recorded, wheel.name if wheel else None, repository)
            inputs.append(pages | {"conf.py": configuration(language)})
        finally:
            use_language("en")
    print("Building the pages", flush=True)
    files = {MARKER: b""} | ({f"downloads/{wheel.name}": wheel.content} if wheel else {})
    with ThreadPoolExecutor(jobs) as threads:
        for language, built in zip(editions, threads.map(build, inputs), strict=True):
            for lesson in editions[language]:
                built |= {f"labs/{lesson.name}/{n}": file for n, file in recorded[lesson].items()}
            files |= {folder_of(language) + name: f for name, f in (built | scripts()).items()}
    return files


def _publish(files: Mapping[str, bytes], folder: Folder) -> None:
    for name, content in files.items():
        folder.write(name, content)
    # Figures that were exported into the same folder since the last build are not the site's.
    parts = {name.partition("/")[0] for name in files}
    for name in folder.written.keys() - files.keys():
        if name.partition("/")[0] in parts:
            folder.remove(name)
