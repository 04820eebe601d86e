"""The examples of Winkler, Smith and Fryback (2002), from the inputs that the article states."""

import numpy as np
from numpy.typing import ArrayLike

import zeronum as zn

# The contrast agent: no reaction among these patients, against the old agent's known risk.
PATIENTS = 167
OLD_RISK = 15 / 10_000
#: The believed 95% quantile of the new agent's risk, before any data.
BELIEVED_BOUND = 5 * OLD_RISK
#: The prior that the article fits to those beliefs, as it rounds it.
STATED_PRIOR = zn.Beta(0.042, 27.96)
#: The range of a + b in Figure 3.
STRENGTHS = np.geomspace(1, 5000, 121)

# The screening test: no false positive among these newborns.
NEWBORNS = 13_000
PREVALENCE = 1 / 250_000
SENSITIVITY = 0.999
FALSE_POSITIVE_PRIOR = zn.Beta(1, 999)


def figure_1(a: ArrayLike, trials: int = PATIENTS) -> zn.Distribution:
    """Figure 1: the posteriors under Beta(a, a)."""
    return zn.Beta(a, a).update(0, trials)


def figure_2(a: float, mean: ArrayLike) -> zn.Distribution:
    """Figure 2: the posteriors under Beta(a, b), with b chosen to give each prior mean."""
    return zn.Beta(a, a / np.asarray(mean) - a).update(0, PATIENTS)


def figure_3(strength: ArrayLike = STRENGTHS) -> zn.Distribution:
    """Figure 3: the posteriors under priors with the old agent's mean and each a + b."""
    total = np.asarray(strength)
    return zn.Beta(OLD_RISK * total, (1 - OLD_RISK) * total).update(0, PATIENTS)


def fitted_priors() -> list[zn.Beta]:
    """Both Betas that meet the article's two beliefs. It reports the first."""
    return zn.elicit(mean=OLD_RISK, quantiles={0.95: BELIEVED_BOUND})


def diagnosis(false_positive_rate: ArrayLike | zn.Distribution) -> float:
    """The probability that a newborn who tests positive has the disorder."""
    return zn.positive_predictive_value(PREVALENCE, SENSITIVITY, false_positive_rate)
