import pytest

from helpers import read_table


@pytest.fixture
def read(tmp_path):
    """Save `text` as a file, and read it."""

    def read(text, *arguments, name="table.csv", saved_as="utf-8", **options):
        path = tmp_path / name
        path.write_bytes(text.encode(saved_as))
        return read_table(path, *arguments, **options)

    return read
