import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression as Peer

from course.lessons.judging_a_classifier import exercises


def test_rare_spam_agrees_with_scikit_learn():
    y, blocked = np.repeat([[0, 0, 1, 1], [0, 1, 0, 1]], [9405, 495, 10, 90], axis=1)
    measures = metrics.accuracy_score, metrics.precision_score, metrics.f1_score
    answer = [measure(y, blocked) for measure in measures]
    assert answer == pytest.approx(exercises.rare_spam.solution(), abs=1e-4)
    assert exercises.rare_spam.check(np.round(answer, 2)).verdict == "right"


def test_the_areas_agree_with_scikit_learn():
    o = np.array([0.9, 0.6, 0.4, 0.6, 0.2])
    areas = [metrics.roc_auc_score([1, 1, 1, 0, 0], scores) for scores in (o, o**2, 1 - o)]
    assert exercises.area_by_hand.check(areas).verdict == "right"


def peer_filter(X, y, X_valid, y_valid, penalties, cost_fp, cost_fn):
    fits = {l2: Peer(C=1 / (l2 * len(y)), tol=1e-8).fit(X, y) for l2 in penalties}
    l2 = min(fits, key=lambda l2: metrics.log_loss(y_valid, fits[l2].predict_proba(X_valid)))
    t = cost_fp / (cost_fp + cost_fn)
    return l2, fits[l2].coef_[0], fits[l2].intercept_[0] - np.log(t / (1 - t))


def test_a_filter_built_another_way_is_right():
    assert exercises.build_filter.check(peer_filter).verdict == "right"


def test_a_wrong_bias_is_named_and_can_be_drawn():
    verdict = exercises.build_filter.check(lambda *given: (*peer_filter(*given)[:2], 7.0))
    assert verdict.runs and "Off: the bias." in verdict.message


def test_two_thresholds_decide_as_the_expected_costs_do():
    def decide(o, cost_fp, cost_fn, cost_ask):
        asks = (o > cost_ask / cost_fn) & (o < 1 - cost_ask / cost_fp)
        return np.where(asks, 2, o > cost_fp / (cost_fp + cost_fn))

    assert exercises.decide.check(decide).verdict == "right"
