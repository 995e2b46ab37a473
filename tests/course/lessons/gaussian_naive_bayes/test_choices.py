import pandas as pd
import pytest

from course.common.example import choose_example
from course.lessons.gaussian_naive_bayes import choices
from helpers import load_dataset

WEATHER = load_dataset("weather")[0]
IRIS = choose_example("iris", features=[0, 2], n_classes=None)


def test_a_day_may_be_called_humid():
    day = choices.read_day(["Rainy", "mild", "humid", " windy"], WEATHER)
    assert day == {"outlook": "rainy", "temperature": "mild", "humidity": "high", "wind": "windy"}


@pytest.mark.parametrize(
    "day", [["snowy", "mild", "high", "calm"], ["mild", "rainy", "high", "calm"], ["rainy"], []]
)
def test_an_unknown_day_is_refused_with_the_words_that_will_do(day):
    with pytest.raises(ValueError, match="outlook: sunny, overcast, rainy"):
        choices.read_day(day, WEATHER)


def test_parameters_that_fit_are_followed_in_silence(capsys):
    assert choices.measurements(IRIS, 3).tolist() == [4.7, 4.5, 4.9]
    assert choices.query_within(pd.DataFrame([1, 2, 9]), 9.5) == 9.5
    assert choices.priors_for(IRIS, [0.5, 0.5, 0]) == [0.5, 0.5, 0]
    pair = ["petal width (cm)", "sepal width (cm)"]
    assert list(choices.plane_of(IRIS, pair)) == pair
    assert not capsys.readouterr().out


def test_each_that_does_not_fit_is_replaced_with_a_notice(capsys):
    assert choices.measurements(IRIS, 1).nunique() == 2
    assert choices.query_within(pd.DataFrame([1, 2, 9]), 500) == 2
    assert choices.priors_for(IRIS, [0.5, 0.5]) == pytest.approx([0.1, 0.1, 0.8])
    assert choices.plane_of(IRIS, ["hue", "sepal width (cm)"]).equals(IRIS.X)
    assert len(capsys.readouterr().out.splitlines()) == 4
