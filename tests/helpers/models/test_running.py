"""How the compiled loops run: interrupts, progress, the disk cache, and without Numba."""

import _thread
import json
import os
import subprocess
import sys
import threading
import tracemalloc

import numpy as np
import pytest

from helpers import Adaline, GaussianNB, Perceptron, SoftmaxRegression

FIT_ALL = """
import json, warnings
from helpers import GaussianNB, Pairwise, Perceptron, SoftmaxRegression, load_dataset
from helpers.models import descent_loop, moments, perceptron
warnings.simplefilter("error")
X, y = load_dataset("iris")
models = [GaussianNB(), Pairwise(Perceptron(epochs=2)), SoftmaxRegression(epochs=2, batch_size=7)]
results = [model.fit(X, y).score(X, y) for model in models] + models[2].coef_.ravel().tolist()
loops = [descent_loop.descend, moments.fit_gaussians, perceptron.correct_errors]
misses = [sum(loop.stats.cache_misses.values()) for loop in loops if hasattr(loop, "stats")]
print(json.dumps([results, misses]))
"""


def fit_in_a_new_process(**environment):
    command = [sys.executable, "-c", FIT_ALL]
    return json.loads(subprocess.check_output(command, env=os.environ | environment))


def test_the_next_process_reuses_compiled_code_and_plain_python_agrees():
    fit_in_a_new_process()
    compiled, misses = fit_in_a_new_process()
    assert misses == [0, 0, 0]
    plain, misses = fit_in_a_new_process(NUMBA_DISABLE_JIT="1")
    assert misses == [] and plain == pytest.approx(compiled)


def coin_flips(n=2000, d=5):
    rng = np.random.default_rng(0)
    return rng.normal(size=(n, d)), rng.integers(2, size=n)


@pytest.mark.parametrize("model", [Perceptron(), Adaline(batch_size=1, tol=None)], ids=repr)
def test_an_interrupted_fit_keeps_its_finished_epochs(model):
    X, y = coin_flips()
    model.set_params(epochs=1).fit(X, y).set_params(epochs=10**9)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.5, _thread.interrupt_main).start()
        model.fit(X, y)
    assert 1 < model.n_epochs_ < 10**9 and not model.converged_
    assert len(model.predict(X)) == len(X)


def test_progress_is_shown_only_when_asked(capsys):
    Perceptron(epochs=50).fit(*coin_flips())
    assert capsys.readouterr().err == ""
    Perceptron(epochs=50, verbose=True).fit(*coin_flips())
    assert "50/50" in capsys.readouterr().err


@pytest.mark.parametrize(
    "model", [GaussianNB(), Perceptron(epochs=9), SoftmaxRegression(epochs=9, batch_size=1)]
)
def test_a_fit_takes_less_than_twice_the_datas_memory_and_keeps_none(model):
    X, y = coin_flips(50_000, 20)
    model.fit(X[:50], y[:50])
    tracemalloc.start()
    model.fit(X, y)
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2 * X.nbytes and kept < len(X)
