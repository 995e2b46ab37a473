"""`course translate` loses no translation, and invents none."""

import pytest

from course import notebook
from course.errors import CourseError
from course.translation import catalogs

SENTENCE = "The loss falls quickly at first, and then slowly."


@pytest.fixture
def lesson(tmp_path, monkeypatch, write_lesson):
    for name in "LIBRARY", "PACKAGE", "NOTEBOOKS":
        (tmp_path / name).mkdir()
        monkeypatch.setattr(catalogs, name, tmp_path / name)
    monkeypatch.setattr(notebook, "MATERIAL", tmp_path / "lessons")
    path = write_lesson(tmp_path / "NOTEBOOKS/01_a.ipynb", f"md:{SENTENCE}", "print('class')")
    catalogs.update("ja")
    catalog = tmp_path / "lessons/a/ja.po"
    text = catalog.read_text(encoding="utf-8")
    for english, japanese in (SENTENCE, "損失は下がります。"), ("class", "クラス"):
        text = text.replace(f'"{english}"\nmsgstr ""', f'"{english}"\nmsgstr "{japanese}"')
    catalog.write_text(text, encoding="utf-8")
    return path


@pytest.fixture
def translated(tmp_path):
    def update():
        catalogs.update("ja")
        catalog = catalogs.read_catalog(tmp_path / "lessons/a", "ja")
        return {message.id: (message.string, message.fuzzy) for message in catalog if message.id}

    return update


def test_phrases_that_go_and_come_back_are_revived(lesson, translated, write_lesson):
    before, content = translated(), lesson.read_bytes()
    assert before == {SENTENCE: ("損失は下がります。", False), "class": ("クラス", False)}
    lesson.unlink()
    translated()
    write_lesson(lesson, "1 + 1")
    assert translated() == {}
    lesson.write_bytes(content)
    assert translated() == before


def test_only_an_edited_sentence_inherits_a_translation(lesson, translated, write_lesson):
    edited = SENTENCE.replace("quickly", "fast")
    write_lesson(lesson, f"md:{edited}", "print('classes')", "read('clinic.csv', 'data/a b.xlsx')")
    assert translated() == {edited: ("損失は下がります。", True), "classes": ("", False)}


def test_a_new_lesson_gets_blank_entries(lesson, tmp_path, write_lesson):
    write_lesson(lesson.with_name("02_b.ipynb"), f"md:{SENTENCE} Again.", "print('class1')")
    catalogs.update("ja")
    catalog = catalogs.read_catalog(tmp_path / "lessons/b", "ja")
    assert [(m.string, m.fuzzy) for m in catalog if m.id] == [("", False)] * 2


@pytest.mark.parametrize("broken", ['"クラス', 'クラス"', '"ク"ラス"'])
def test_a_broken_catalog_is_refused_with_its_line(broken, lesson, tmp_path, contents):
    path = tmp_path / "lessons/a/ja.po"
    text = path.read_text(encoding="utf-8")
    path.write_text(text.replace('"クラス"', broken), encoding="utf-8")
    before, line = contents(tmp_path), text.splitlines().index('msgstr "クラス"') + 1
    with pytest.raises(CourseError, match=f"ja.po, line {line}:"):
        catalogs.update("ja")
    assert contents(tmp_path) == before
