"""The computation and the rule for each claim of Winkler, Smith and Fryback (2002)."""

import numpy as np
from scipy import special

import zeronum as zn
from zeronum.replication import rules
from zeronum.replication.first_principles import (
    average,
    error,
    likeliest,
    mode,
    posterior_error,
    steepest_rise,
)
from zeronum.replication.rules import Cause, Check, Conclusion, rounds, span
from zeronum.replication.winkler import (
    BELIEVED_BOUND,
    FALSE_POSITIVE_PRIOR,
    NEWBORNS,
    OLD_RISK,
    PATIENTS,
    PREVALENCE,
    SENSITIVITY,
    STATED_PRIOR,
    diagnosis,
    figure_1,
    figure_2,
    figure_3,
    fitted_priors,
)

LARGE_N = np.geomspace(100, 1e9, 50).round()
FALLING_A = np.geomspace(1, 0.01, 30)
PRIOR_MEANS = np.geomspace(0.0001, 0.5, 50)
B = np.geomspace(1, 1e6, 30)
#: A prior with nothing special about it, on which general formulas are tried.
ANY_PRIOR = zn.Beta(2, 30)


def wald_bound(events: int, trials: int) -> float:
    estimate = events / trials
    return estimate + special.ndtri(0.95) * np.sqrt(estimate * (1 - estimate) / trials)


def first_different_place(one: float, other: float) -> int:
    return next((i for i in range(1, 17) if int(one * 10**i) != int(other * 10**i)), 17)


def false_positives() -> zn.Distribution:
    return FALSE_POSITIVE_PRIOR.update(0, NEWBORNS)


def joint_diagnosis() -> float:
    """Bayes' rule over the disorder and the unknown false-positive rate together."""
    ill = PREVALENCE * SENSITIVITY
    return ill / average(lambda p: ill + (1 - PREVALENCE) * p, false_positives())


def diagnosis_ratio(trials: int) -> float:
    return diagnosis(false_positives()) / diagnosis(zn.rule_of_three(trials))


POOLED = NEWBORNS + round(FALSE_POSITIVE_PRIOR.a + FALSE_POSITIVE_PRIOR.b)
POOLED_TEXT = "the Rule of Three was taken as 3/14,000, the denominator of the posterior mean"
UNDERSTATES = Conclusion(
    "the Rule of Three understates the diagnosis", lambda: diagnosis_ratio(NEWBORNS) > 1
)

CHECKS = {
    "w-standard-formula": Check(
        lambda: wald_bound(0, PATIENTS),
        rules.Rule("be a bound of 0", lambda x, _: x == 0, measure="bound"),
    ),
    "w-rule-accurate": Check(
        lambda: error(zn.rule_of_three(LARGE_N), zn.upper_bound(0, LARGE_N)), rules.APPROXIMATES
    ),
    "w-old-risk": Check(lambda: 1000 * OLD_RISK),
    "w-rule-of-three": Check(lambda: zn.rule_of_three(PATIENTS)),
    "w-rule-of-three-percent": Check(lambda: zn.rule_of_three(PATIENTS)),
    "w-likeliest-risk": Check(lambda: likeliest(0, PATIENTS), rules.EQUALS),
    "w-beta-density": Check(
        lambda: error(0.1 ** (2 - 1) * 0.9 ** (30 - 1) / special.beta(2, 30), ANY_PRIOR.pdf(0.1)),
        rules.IDENTITY,
    ),
    "w-beta-mean": Check(
        lambda: error(2 / (2 + 30), average(lambda p: p, ANY_PRIOR)), rules.IDENTITY
    ),
    "w-beta-update": Check(
        lambda: posterior_error(zn.Beta(2 + 3, 30 + 20 - 3), ANY_PRIOR, 3, 20), rules.IDENTITY
    ),
    "w-uniform-posterior": Check(
        lambda: posterior_error(zn.Beta(1, PATIENTS + 1), zn.Beta(1, 1), 0, PATIENTS),
        rules.IDENTITY,
    ),
    "w-most-conservative": Check(
        lambda: steepest_rise(zn.Beta(1, B).update(0, PATIENTS).ppf(0.95)), rules.BELOW_ONE
    ),
    "w-bayesian-rule": Check(
        lambda: error(3 / (LARGE_N + 1), zn.Beta(1, 1).update(0, LARGE_N).ppf(0.95)),
        rules.APPROXIMATES,
    ),
    "w-bayesian-rule-value": Check(lambda: zn.rule_of_three(PATIENTS + 1)),
    "w-rule-six-places": Check(lambda: zn.rule_of_three(PATIENTS)),
    "w-rules-agree": Check(
        lambda: first_different_place(*zn.rule_of_three([PATIENTS, PATIENTS + 1])), rules.ABOVE
    ),
    "w-noninformative-disagree": Check(lambda: span(figure_1([0.5, 1]).ppf(0.95)), rules.UNLIKE),
    "w-u-shape": Check(
        lambda: max(np.divide(*zn.Beta(FALLING_A[1:], FALLING_A[1:]).pdf([[0.5], [0.99]]))),
        rules.BELOW_ONE,
    ),
    "w-symmetric-mean": Check(lambda: max(zn.Beta(FALLING_A, FALLING_A).mean()), rules.EQUALS),
    "w-mass-at-ends": Check(
        lambda: steepest_rise(1 - 2 * zn.Beta(FALLING_A, FALLING_A).cdf(0.01)), rules.BELOW_ONE
    ),
    "w-figure-1-low": Check(
        lambda: max(figure_1(0.001, n).ppf(0.95) for n in (10, 20, PATIENTS)), rules.EQUALS
    ),
    "w-figure-1-high": Check(lambda: max(figure_1(FALLING_A).ppf(0.95))),
    "w-figure-1-means": Check(lambda: span(figure_1(FALLING_A).mean()), rules.UNLIKE),
    "w-twenty": Check(lambda: max(figure_1(FALLING_A, 20).ppf(0.95))),
    "w-ten": Check(lambda: max(figure_1(FALLING_A, 10).ppf(0.95))),
    "w-half-above": Check(lambda: zn.Beta(0.5, 0.5).sf(0.5), rules.EQUALS),
    "w-mode-zero": Check(lambda: max(mode(zn.Beta(1, b)) for b in B[1:]), rules.EQUALS),
    "w-informed-rule": Check(
        lambda: error(3 / (PATIENTS + B), zn.Beta(1, B).update(0, PATIENTS).ppf(0.95)),
        rules.APPROXIMATES,
    ),
    "w-figure-2-means": Check(
        lambda: max(figure_2(1, PRIOR_MEANS).mean() / figure_2(0.5, PRIOR_MEANS).mean()),
        rules.UNLIKE,
    ),
    "w-figure-2-quantiles": Check(
        lambda: max(figure_2(1, PRIOR_MEANS).ppf(0.95) / figure_2(0.5, PRIOR_MEANS).ppf(0.95)),
        rules.UNLIKE,
    ),
    "w-believed-bound": Check(lambda: BELIEVED_BOUND),
    "w-fit-a": Check(lambda: fitted_priors()[0].a),
    "w-fit-b": Check(
        lambda: fitted_priors()[0].b, from_rounded=lambda: STATED_PRIOR.a * (1 / OLD_RISK - 1)
    ),
    "w-fit-strength": Check(lambda: STATED_PRIOR.a + STATED_PRIOR.b),
    "w-posterior-b": Check(lambda: STATED_PRIOR.update(0, PATIENTS).b),
    "w-posterior-mean": Check(lambda: STATED_PRIOR.update(0, PATIENTS).mean()),
    "w-next-patient": Check(
        lambda: error(
            STATED_PRIOR.update(0, PATIENTS).mean(),
            STATED_PRIOR.update(0, PATIENTS).predictive(1).sf(0),
        ),
        rules.IDENTITY,
    ),
    "w-posterior-quantile": Check(lambda: STATED_PRIOR.update(0, PATIENTS).ppf(0.95)),
    "w-shift": Check(
        lambda: max(
            STATED_PRIOR.update(0, PATIENTS).sf(PRIOR_MEANS) / STATED_PRIOR.sf(PRIOR_MEANS)
        ),
        rules.BELOW_ONE,
    ),
    "w-figure-3-varies": Check(lambda: span(figure_3().ppf(0.95)), rules.UNLIKE),
    "w-figure-3-ceiling": Check(lambda: max(figure_3().ppf(0.95)), rules.AT_MOST),
    "w-figure-3-rule": Check(
        lambda: zn.rule_of_three(PATIENTS) / max(figure_3().ppf(0.95)), rules.UNLIKE
    ),
    "w-screening-rule": Check(lambda: zn.rule_of_three(NEWBORNS)),
    "w-diagnosis-rule-of-three": Check(
        lambda: diagnosis(zn.rule_of_three(NEWBORNS)),
        cause=Cause(
            POOLED_TEXT, lambda printed: rounds(diagnosis(zn.rule_of_three(POOLED)), printed)
        ),
        conclusion=UNDERSTATES,
    ),
    "w-diagnosis-zero-rate": Check(lambda: diagnosis(0), rules.EQUALS),
    "w-backfire": Check(
        lambda: steepest_rise(diagnosis(np.linspace(0, 0.001, 50))), rules.BELOW_ONE
    ),
    "w-screening-posterior": Check(lambda: FALSE_POSITIVE_PRIOR.update(0, NEWBORNS).b),
    "w-screening-mean": Check(lambda: false_positives().mean()),
    "w-diagnosis-candid": Check(lambda: diagnosis(false_positives())),
    "w-mean-is-right": Check(
        lambda: error(diagnosis(false_positives().mean()), joint_diagnosis()), rules.IDENTITY
    ),
    "w-diagnosis-ratio": Check(
        lambda: diagnosis_ratio(NEWBORNS),
        rules.ALMOST,
        cause=Cause(
            POOLED_TEXT, lambda printed: rules.ALMOST.holds(diagnosis_ratio(POOLED), printed)
        ),
        conclusion=UNDERSTATES,
    ),
    "w-beta-binomial": Check(
        lambda: error(
            ANY_PRIOR.predictive(20).pmf(3),
            average(lambda p: special.comb(20, 3) * p**3 * (1 - p) ** 17, ANY_PRIOR),
        ),
        rules.IDENTITY,
    ),
}
