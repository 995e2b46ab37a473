import matplotlib as mpl
import matplotlib.pyplot as plt
import pytest
from hypothesis import settings

from helpers import use_theme

mpl.use("agg")
settings.register_profile("course", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("course")


@pytest.fixture(autouse=True)
def fresh_figures():
    use_theme()
    yield
    plt.close("all")
