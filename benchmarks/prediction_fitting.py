"""Fitting and scoring for `benchmarks.prediction`: the tutor's weights, and plain Elo."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from math import exp, nan
from typing import NamedTuple, TypeVar

import numpy as np

from exercises.tutor.facts import Fact
from exercises.tutor.forecast import Forecast, Weights

Model = TypeVar("Model")
# The fit starts from round numbers, so that it owes nothing to the shipped weights.
_FIRST_GUESS = (2.5, 0.2, 0.5, 0.1, 0.3, 0.5, 0.1, 0.2, 0, 0.5, 1, 1, 1, 1.5, 1.5, 1.5, 1, 0)
_SINGLE = len(Weights._fields) - 1
_ROUNDS, _NUDGE = 4, 1e-4
# Of the steps that were tried on the real children, this one suited Elo best.
_ELO_STEP = 0.22


class Try(NamedTuple):
    child: str
    day: int
    fact: Fact
    is_right: bool


def forecast_chances(weights: Weights, tries: Sequence[Try]) -> list[float]:
    children: dict[str, Forecast] = defaultdict(Forecast)
    chances = []
    for child, day, fact, is_right in tries:
        chances.append(children[child].chance(fact, day, weights))
        children[child].observe(fact, is_right, day, weights)
    return chances


def fit_weights(tries: Sequence[Try]) -> Weights:
    """The likeliest weights, by Fisher's scoring on the product's own formulas."""

    def weights_of(numbers: np.ndarray) -> Weights:
        values = numbers.tolist()
        return Weights._make([*values[:_SINGLE], tuple(values[_SINGLE:])])

    def chances_at(numbers: np.ndarray) -> np.ndarray:
        return np.array(forecast_chances(weights_of(numbers), tries))

    numbers, right = np.array(_FIRST_GUESS), np.array([one.is_right for one in tries])
    each = np.eye(len(numbers))
    for _ in range(_ROUNDS):
        chances = chances_at(numbers)
        slopes = np.array([chances_at(numbers + _NUDGE * one) - chances for one in each]) / _NUDGE
        weighted = slopes / (chances * (1 - chances))
        numbers += np.linalg.solve(weighted @ slopes.T + each, weighted @ (right - chances))
        numbers[:_SINGLE] = np.maximum(numbers[:_SINGLE], 0)  # No step or share is negative.
    return weights_of(numbers.round(2))


def elo_chances(ease: dict[Fact, float], tries: Sequence[Try]) -> list[float]:
    """One rating for the child, and one number for each fact."""
    ratings, chances = defaultdict[str, float](float), []
    for child, _, fact, is_right in tries:
        chances.append(chance := 1 / (1 + exp(-ratings[child] - ease.get(fact, 2))))
        ratings[child] += (is_right - chance) * _ELO_STEP
    return chances


def fit_elo(tries: Sequence[Try]) -> dict[Fact, float]:
    ease = {one.fact: 2.0 for one in tries}
    for _ in range(2 * _ROUNDS):
        surprise, spread = dict.fromkeys(ease, 0.0), dict.fromkeys(ease, 1.0)
        for one, chance in zip(tries, elo_chances(ease, tries), strict=True):
            surprise[one.fact] += one.is_right - chance
            spread[one.fact] += chance * (1 - chance)
        ease = {fact: ease[fact] + surprise[fact] / spread[fact] for fact in ease}
    return ease


def cross_validated(
    tries: Sequence[Try],
    fit: Callable[[Sequence[Try]], Model],
    predict: Callable[[Model, Sequence[Try]], list[float]],
    folds: int,
) -> list[float]:
    """Each row's chance, from a model that was fitted without that child."""
    children = dict.fromkeys(one.child for one in tries)
    fold_of = {child: number % folds for number, child in enumerate(children)}
    chances = {
        fold: iter(
            predict(
                fit([one for one in tries if fold_of[one.child] != fold]),
                [one for one in tries if fold_of[one.child] == fold],
            )
        )
        for fold in set(fold_of.values())
    }
    return [next(chances[fold_of[one.child]]) for one in tries]


def area_under_curve(chances: Sequence[float], tries: Sequence[Try]) -> float:
    """How often a right answer had a higher chance than a wrong one. A tie counts half."""
    given, is_right = np.array(chances), np.array([one.is_right for one in tries])
    right, wrong = given[is_right], np.sort(given[~is_right])
    if not (len(right) and len(wrong)):
        return nan
    below = np.searchsorted(wrong, right, "left") + np.searchsorted(wrong, right, "right")
    return float(below.mean() / 2 / len(wrong))


def log_loss(chances: Sequence[float], tries: Sequence[Try]) -> float:
    given = np.array(chances)
    return float(-np.log(np.where([one.is_right for one in tries], given, 1 - given)).mean())
