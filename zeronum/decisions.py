"""Diagnosis, comparison and planning, for every kind of prior."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from zeronum import checks
from zeronum.bounds import upper_bound
from zeronum.checks import Floats, Result, quiet
from zeronum.distributions.base import Distribution
from zeronum.distributions.batch import each
from zeronum.distributions.beta import Beta
from zeronum.numerics.beta import Point
from zeronum.numerics.roots import FARTHEST_LOGIT, first_true


def positive_predictive_value(
    prevalence: ArrayLike | Distribution,
    sensitivity: ArrayLike | Distribution,
    false_positive_rate: ArrayLike | Distribution,
) -> Result:
    """The probability of the disorder, given a positive test.

    An argument may be a distribution, independent of the others and not yet updated on this
    positive. It enters through its mean, which is exact: the chance of a true positive and the
    chance of a false one are each linear in it.

    >>> false_positives = zn.Beta(1, 999).update(0, 13_000)
    >>> round(zn.positive_predictive_value(1 / 250_000, 0.999, false_positives), 3)
    0.053
    """
    named = {
        "prevalence": prevalence,
        "sensitivity": sensitivity,
        "false_positive_rate": false_positive_rate,
    }
    means = {
        name: checks.probability(name, x.mean() if isinstance(x, Distribution) else x)
        for name, x in named.items()
    }
    checks.common_shape(**{name: mean.shape for name, mean in means.items()})
    ill, caught, false_alarm = means.values()
    positive = ill * caught + (1 - ill) * false_alarm
    name = "the chance of a positive test (from prevalence, sensitivity and false_positive_rate)"
    checks.require(name, positive, positive > 0, "above 0")
    return checks.result(ill * caught / positive)


@quiet
def probability_less(first: ArrayLike | Distribution, second: ArrayLike | Distribution) -> Result:
    """The probability that the risk ``first`` is below the independent risk ``second``.

    Each is a number or a distribution.

    >>> round(zn.probability_less(zn.Beta(0.042, 194.96), zn.Beta(15, 9985)), 3)
    0.96
    """
    one, other = (
        x if isinstance(x, Distribution) else checks.probability(name, x)
        for name, x in (("first", first), ("second", second))
    )
    checks.common_shape(first=one.shape, second=other.shape)
    if not isinstance(other, Distribution):
        return one.cdf(other) if isinstance(one, Distribution) else checks.result(one < other)
    if not isinstance(one, Distribution):
        return other.sf(one)
    return checks.result(each(_probability_less, one, other))


def _probability_less(first: Distribution, second: Distribution) -> Floats:
    beyond = Point.from_logit(np.float64(FARTHEST_LOGIT))
    if sum(d._log_tail(beyond, np.True_) for d in (first, second)) > np.log(1e-12):
        raise checks.not_converged(f"the comparison of {first} and {second}")
    # Average the tail of one over the other. A Beta's tail is the cheapest to have.
    outer, inner, upper = (
        (second, first, False) if isinstance(first, Beta) else (first, second, True)
    )
    return np.minimum(np.exp(outer._log_average(lambda x: inner._log_tail(x, np.bool(upper)))), 1)


@quiet
def trials_needed(
    limit: ArrayLike,
    confidence: ArrayLike = 0.95,
    events: ArrayLike = 0,
    prior: Distribution | None = None,
) -> Result:
    """The fewest trials, with ``events`` among them, that bring the upper bound down to ``limit``.

    With a ``prior``, the bound is the posterior's ``confidence`` quantile. The answer is an int
    (an array of them for arrays), and a ValueError is raised where it would pass 1e15.

    >>> zn.trials_needed(0.001), zn.trials_needed(0.001, prior=zn.Beta(1, 999))
    (2995, 1996)
    """
    if not isinstance(prior, Distribution | None):
        raise TypeError(f"prior must be a distribution, such as Beta(1, 999), got {prior!r:.80}")
    named = {
        "limit": checks.probability("limit", limit, ends=False),
        "confidence": checks.probability("confidence", confidence, ends=False),
        "events": checks.count("events", events, high=checks.MAX_EVENTS),
    }
    checks.common_shape(
        prior=prior.shape if prior else (), **{k: v.shape for k, v in named.items()}
    )
    trials = each(_trials_needed, *named.values(), prior, kind=np.int64)
    return trials if trials.ndim else int(trials)


def _trials_needed(limit: Any, confidence: Any, events: Any, prior: Distribution | None) -> int:
    def enough(trials: int) -> bool:
        if prior is None:
            return bool(upper_bound(events, trials, confidence) <= limit)
        posterior = prior.update(events, trials)
        if confidence > 0.5:
            return bool(posterior.sf(limit) <= 1 - confidence)
        return bool(posterior.cdf(limit) >= confidence)

    most = int(checks.MAX_TRIALS)
    guess = int(min(special.gammaincinv(events + 1, confidence) / -np.log1p(-limit), most))
    trials = first_true(
        enough, max(int(events), int(prior is None)), most, guess, guess // 4 + 1 if prior else 1
    )
    if trials > most:
        given = f" under {prior}" if prior else ""
        raise ValueError(f"limit must be within reach of {most:.0e} trials{given}, got {limit:g}")
    return trials
