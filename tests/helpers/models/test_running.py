"""How the compiled loops run: interrupts, progress, the disk cache, and without Numba."""

import _thread
import json
import os
import signal
import subprocess
import sys
import threading
import tracemalloc

import numpy as np
import pytest

from helpers import Adaline, GaussianNB, OneVsRest, Pairwise, Perceptron, SoftmaxRegression

pytestmark = pytest.mark.filterwarnings("ignore:.*still improving")
FIT_ALL = """
import json, warnings
from helpers import GaussianNB, Pairwise, Perceptron, SoftmaxRegression, load_dataset
from helpers.models import perceptron, softmax
from helpers.models._plumbing.driver import compiled, each_sample
warnings.simplefilter("error")
X, y = load_dataset("iris")
models = [GaussianNB(), Pairwise(Perceptron(1, 2)), SoftmaxRegression(0.01, 2, batch_size=1)]
results = [model.fit(X, y).score(X, y) for model in models] + models[2].coef_.ravel().tolist()
loops = [compiled(each_sample, perceptron.correct, exact=True)]
loops += [compiled(each_sample, softmax.sample_step, False)]
hits = [sum(loop.stats.cache_hits.values()) for loop in loops if hasattr(loop, "stats")]
print(json.dumps([results, hits]))
"""


def fit_in_a_new_process(**environment):
    command = [sys.executable, "-c", FIT_ALL]
    return json.loads(subprocess.check_output(command, env=os.environ | environment))


def test_the_next_process_reuses_compiled_code_and_plain_python_agrees():
    fit_in_a_new_process()
    compiled, hits = fit_in_a_new_process()
    assert hits == [1, 1]
    plain, hits = fit_in_a_new_process(NUMBA_DISABLE_JIT="1")
    assert hits == [] and plain == pytest.approx(compiled)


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


@pytest.mark.parametrize("Committee", [OneVsRest, Pairwise])
def test_an_interrupted_committee_is_as_it_was(Committee, monkeypatch):
    X, y = coin_flips(30)
    model = Committee(Adaline()).fit(X, y)
    before = model.predict(X)
    monkeypatch.setattr(Adaline, "fit", lambda *data: signal.raise_signal(signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        model.fit(X[:, :2], list("abc") * 10)
    np.testing.assert_array_equal(model.predict(X), before)


def test_an_edited_rule_is_compiled_anew(tmp_path):
    rule = "def step(x, y, w, b, rate):\n    return w, b + {}\n"
    run = (
        "import numpy as np, rule\n"
        "from helpers.models._plumbing.driver import Run, compiled, each_sample\n"
        "X, loop = np.ones((1, 1)), compiled(each_sample, rule.step)\n"
        "run = Run(loop, X, X[0], 1, np.ones_like, 'cyclic', None)\n"
        "print(next(run.stretches(np.zeros((1, 2)), 1)).path[-1, 0, -1])"
    )
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    for amount in 1.0, 2.0:
        (tmp_path / "rule.py").write_text(rule.format(amount), encoding="utf-8")
        command = [sys.executable, "-B", "-c", run]
        assert float(subprocess.check_output(command, cwd=tmp_path, env=environment)) == amount
