"""The computation and the rule for each claim of Chen and McGee (2008)."""

from functools import partial
from itertools import combinations

import numpy as np
from scipy import special

import zeronum as zn
from zeronum.replication import rules, winkler_claims
from zeronum.replication.allowances import allowance
from zeronum.replication.chen import PRIORS, SETTINGS, table_1, table_2, variant, variant_prior
from zeronum.replication.first_principles import (
    RISKS,
    error,
    mode,
    posterior_error,
    solved_bound,
    steepest_rise,
)
from zeronum.replication.rules import Cause, Check, Conclusion, one_digit_off, rounds, span, within
from zeronum.replication.winkler import OLD_RISK, PATIENTS, STATED_PRIOR
from zeronum.replication.winkler_claims import ANY_PRIOR, LARGE_N

ANY_N = np.append(np.arange(1, 100), LARGE_N)
BY_KEY = {setting.key: setting for setting in SETTINGS}
STATISTICS = zn.Summary._fields


def table_1_cell(prior: str, statistic: str, trials: int = PATIENTS) -> float:
    return getattr(table_1(trials)[prior], statistic)


def table_2_cell(setting: str, statistic: str) -> float:
    return getattr(BY_KEY[setting].posterior().summary(), statistic)


def table_1_span() -> float:
    return span(column.mean for column in table_1().values())


def table_2_span(statistic: str) -> float:
    return span(getattr(s, statistic) for s in table_2().values())


def least_overlap(model: str) -> float:
    """The area that the two least alike of a model's posterior densities have in common."""
    chances = [np.diff(s.posterior().cdf(RISKS)) for s in SETTINGS if s.model == model]
    return min(np.minimum(*pair).sum() for pair in combinations(chances, 2))


def implied_b(prior: zn.Distribution) -> float:
    """The b of a Beta(1, b) with this mean. A huge c with a tiny d pins b to its lowest value."""
    return 1 / prior.mean() - 1


def share_peaking_away_from_zero(shapes: list[float]) -> float:
    return float(np.mean([mode(zn.Beta(a, 100)) > 0 for a in shapes]))


def posterior_mean(prior: str) -> float:
    return table_1()[prior].mean


def falls_from_zero(model: str) -> bool:
    densities = (s.posterior().pdf(RISKS[1:300]) for s in SETTINGS if s.model == model)
    return all(steepest_rise(density) < 1 for density in densities)


ALWAYS = rules.Rule("be 1, as a share of the cases tried", lambda x, _: x == 1, measure="share")

# What the article concludes from the claims that differ.
PRIOR_MATTERS = Conclusion(
    "the prior changes the answer greatly", lambda: table_1_span() >= rules.DIFFERENT
)
RIGHT_POSTERIOR = Conclusion(
    "Jeffreys' prior leads to Beta(0.5, 167.5)",
    lambda: posterior_error(zn.Beta(0.5, 167.5), PRIORS["jeffreys"], 0, PATIENTS) < 1e-8,
)
STEADIER = Conclusion(
    "the twelve models agree better than the four priors of Table 1",
    lambda: table_2_span("mean") < table_1_span(),
)
REGARDLESS = Conclusion(
    "the parameters hardly matter", lambda: table_2_span("mean") < rules.DIFFERENT
)

NEARLY_UNIFORM = Cause(
    "the five settings that are nearly the uniform prior do agree",
    lambda _: (
        span(s.posterior().mean() for s in SETTINGS if s.prior().mean() > 1 / 3) < rules.DIFFERENT
    ),
)


def similar_plots(model: str) -> Check:
    cause = Cause(
        "the densities look alike because each falls from a peak at zero",
        lambda _: falls_from_zero(model),
    )
    return Check(partial(least_overlap, model), rules.OVERLAPS, cause=cause, conclusion=REGARDLESS)


def other_trials(statistic: str) -> Cause:
    return Cause(
        "it was computed for n = 177",
        lambda printed: rounds(table_1_cell("uniform", statistic, 177), printed),
    )


def mistyped(statistic: str) -> Cause:
    return Cause(
        "one digit was mistyped",
        lambda printed: one_digit_off(table_1_cell("jeffreys", statistic), printed),
    )


TABLE_1_CAUSES = {
    ("jeffreys", "q05"): mistyped("q05"),
    ("jeffreys", "median"): Cause(
        "it was rounded to two digits and padded with a zero",
        lambda printed: rounds(float(f"{table_1_cell('jeffreys', 'median'):.2g}"), printed),
    ),
    ("jeffreys", "q95"): mistyped("q95"),
    ("uniform", "q05"): other_trials("q05"),
    ("uniform", "median"): Cause(
        "it was computed for n = 177, and one digit was mistyped",
        lambda printed: one_digit_off(table_1_cell("uniform", "median", 177), printed),
    ),
    ("uniform", "mean"): other_trials("mean"),
    ("uniform", "q95"): other_trials("q95"),
}


def table_2_cause(key: str, statistic: str) -> Cause | None:
    if BY_KEY[key] in SETTINGS[:2]:
        exact, other = partial(table_2_cell, key, statistic), key.replace("2.1", "variant")

        def fits(printed: str) -> bool:
            shown, value = float(printed), getattr(variant(BY_KEY[key]).summary(), statistic)
            return abs(value - shown) < abs(exact() - shown) and within(
                printed, *allowance(other, statistic)
            )

        return Cause("the Beta hyperprior was put on 1/b, not on 1/(b - 1)", fits)
    if statistic == "q95":
        return Cause(
            "the 90% quantile was reported", lambda printed: within(printed, *allowance(key, "q90"))
        )
    return None


def alias(claim: str) -> Check:
    """A value that the article repeats from Winkler, Smith and Fryback."""
    return winkler_claims.CHECKS[f"w-{claim}"]


CHECKS = {
    "c-conservative": Check(
        lambda: max(zn.upper_bound(0, ANY_N) / zn.rule_of_three(ANY_N)), rules.BELOW_ONE
    ),
    "c-likeliest-risk": alias("likeliest-risk"),
    "c-exact-bound": Check(
        lambda: error(1 - 0.05 ** (1 / PATIENTS), solved_bound(0.05, PATIENTS)), rules.IDENTITY
    ),
    "c-no-events": Check(
        lambda: error((1 - 0.01) ** PATIENTS, special.bdtr(0, PATIENTS, 0.01)), rules.IDENTITY
    ),
    "c-limit": Check(lambda: error(-np.log(0.05), 1e12 * zn.upper_bound(0, 1e12)), rules.IDENTITY),
    "c-three": Check(lambda: 1e12 * zn.upper_bound(0, 1e12)),
    "c-taylor": Check(
        lambda: error(-np.log(0.05) / LARGE_N, zn.upper_bound(0, LARGE_N)), rules.APPROXIMATES
    ),
    "c-uniform-match": Check(
        lambda: error(zn.upper_bound(0, LARGE_N), zn.Beta(1, 1).update(0, LARGE_N).ppf(0.95)),
        rules.APPROXIMATES,
    ),
    "c-rule-of-three": alias("rule-of-three"),
    "c-old-risk": Check(lambda: OLD_RISK),
    "c-favours-zero": alias("mode-zero"),
    "c-other-a": Check(
        lambda: share_peaking_away_from_zero([0.1, 0.5, 0.9, 1.1, 2, 10]),
        ALWAYS,
        cause=Cause(
            "only a above 1 was meant", lambda _: share_peaking_away_from_zero([1.1, 2, 10]) == 1
        ),
        conclusion=Conclusion(
            "only a = 1 keeps the peak at zero", lambda: mode(zn.Beta(0.5, 100)) > 0
        ),
    ),
    "c-general-posterior": Check(
        lambda: posterior_error(zn.Beta(3 + 2, 20 + 30), ANY_PRIOR, 3, 20),
        rules.IDENTITY,
        cause=Cause(
            "the events were not taken from n",
            lambda _: posterior_error(zn.Beta(3 + 2, 20 - 3 + 30), ANY_PRIOR, 3, 20) < 1e-9,
        ),
        conclusion=RIGHT_POSTERIOR,
    ),
    "c-zero-posterior": Check(
        lambda: posterior_error(zn.Beta(20, 20 + 30), ANY_PRIOR, 0, 20),
        rules.IDENTITY,
        cause=Cause(
            "the first n is a slip for a, in the article or in our copy",
            lambda _: posterior_error(zn.Beta(2, 20 + 30), ANY_PRIOR, 0, 20) < 1e-9,
        ),
        conclusion=RIGHT_POSTERIOR,
    ),
    "c-range-of-b": Check(
        lambda: implied_b(zn.Hierarchical.beta(1e6, 1e-6)),
        cause=Cause(
            "the Beta hyperprior was meant for 1/b",
            lambda printed: rounds(implied_b(variant_prior(1e4, 1e-4)), printed),
        ),
        conclusion=Conclusion(
            "model 2.1 favours small risks",
            lambda: all(s.prior().median() < 0.5 for s in SETTINGS[:4]),
        ),
    ),
    "c-large-b": Check(
        lambda: steepest_rise(zn.Beta([1, 0.3, 0.1, 0.03], 1).sf(1 / 1000)), rules.BELOW_ONE
    ),
    "c-small-c": Check(
        lambda: steepest_rise(
            [zn.Hierarchical.beta(c, 1).update(0, PATIENTS).median() for c in (1, 0.3, 0.1, 0.03)]
        ),
        rules.BELOW_ONE,
    ),
    "c-jeffreys-b": Check(lambda: PRIORS["jeffreys"].update(0, PATIENTS).b),
    "c-uniform-b": Check(lambda: PRIORS["uniform"].update(0, PATIENTS).b),
    "c-jeffreys-mean": Check(lambda: posterior_mean("jeffreys")),
    "c-uniform-mean": Check(lambda: posterior_mean("uniform")),
    "c-means-differ": Check(
        lambda: posterior_mean("uniform") / posterior_mean("jeffreys"), rules.UNLIKE
    ),
    "c-means-exceed": Check(
        lambda: min(posterior_mean("uniform"), posterior_mean("jeffreys")), rules.ABOVE
    ),
    "c-believed-bound": alias("believed-bound"),
    "c-fit-a": alias("fit-a"),
    "c-fit-b": alias("fit-b"),
    "c-winkler-b": alias("posterior-b"),
    "c-winkler-mean": alias("posterior-mean"),
    "c-winkler-less": Check(lambda: OLD_RISK / posterior_mean("winkler"), rules.UNLIKE),
    "c-jovanovic-prior": Check(
        lambda: 1 / OLD_RISK - 1, from_rounded=lambda: STATED_PRIOR.b / STATED_PRIOR.a
    ),
    "c-jovanovic-b": Check(lambda: PRIORS["jovanovic"].update(0, PATIENTS).b),
    "c-jovanovic-mean": Check(lambda: posterior_mean("jovanovic")),
    "c-jovanovic-closer": Check(
        lambda: abs(
            (OLD_RISK - posterior_mean("jovanovic")) / (OLD_RISK - posterior_mean("winkler"))
        ),
        rules.BELOW_ONE,
    ),
    "c-plausible-low": Check(lambda: zn.upper_bound(0, PATIENTS, confidence=0.05)),
    "c-plausible-high": Check(lambda: zn.upper_bound(0, PATIENTS)),
    "c-winkler-outside": Check(
        lambda: posterior_mean("winkler") / zn.upper_bound(0, PATIENTS, confidence=0.05),
        rules.BELOW_ONE,
    ),
    "c-winkler-median": Check(lambda: STATED_PRIOR.update(0, PATIENTS).median()),
    "c-table-1-spread": Check(lambda: table_1_span(), rules.UNLIKE),
    "c-steadier": Check(lambda: table_2_span("mean") / table_1_span(), rules.BELOW_ONE),
    "c-table-2-close": Check(
        lambda: max(map(table_2_span, STATISTICS)),
        rules.ALIKE,
        cause=NEARLY_UNIFORM,
        conclusion=STEADIER,
    ),
    "c-figure-2-similar": similar_plots("2.1"),
    "c-omitted-2.2": similar_plots("2.2"),
    "c-omitted-2.3": similar_plots("2.3"),
    "c-consistent": Check(
        lambda: table_2_span("mean"), rules.ALIKE, cause=NEARLY_UNIFORM, conclusion=REGARDLESS
    ),
}
for statistic in STATISTICS:
    for prior in PRIORS:
        CHECKS[f"c-t1-{prior}-{statistic}"] = Check(
            partial(table_1_cell, prior, statistic),
            cause=TABLE_1_CAUSES.get((prior, statistic)),
            conclusion=PRIOR_MATTERS,
        )
    for key in BY_KEY:
        CHECKS[f"c-t2-{key}-{statistic}"] = Check(
            partial(table_2_cell, key, statistic),
            allowance=partial(allowance, key, statistic),
            cause=table_2_cause(key, statistic),
            conclusion=STEADIER,
        )
