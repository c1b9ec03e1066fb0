import numpy as np
import pytest
from sklearn.neural_network import MLPClassifier

from mwe_explorer.engine.models.layers import Dense, Perceptron, Scaler, softmax


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_a_perceptron_gives_what_scikit_learn_does_with_the_same_weights():
    dice = np.random.default_rng(0)
    rows = dice.normal(size=(50, 4))
    theirs = MLPClassifier((6, 5), max_iter=5, random_state=0).fit(rows, dice.integers(3, size=50))
    ours = Perceptron(tuple(map(Dense, theirs.coefs_, theirs.intercepts_)))
    assert softmax(ours(rows)) == pytest.approx(theirs.predict_proba(rows))


def test_a_scaler_takes_the_unknown_for_average_and_holds_back_the_far_off():
    scaler = Scaler.fit(np.array([[8.0], [12.0], [np.nan]]))
    assert scaler(np.array([[12.0], [np.nan], [-1000.0]])).tolist() == [[1], [0], [-5]]
