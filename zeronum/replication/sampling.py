"""Table 2 by Markov chain Monte Carlo, as a check on the quadrature. Needs the ``pymc`` extra."""

import logging
from typing import Any

import arviz as az
import numpy as np
import pandas as pd
import pymc as pm
import pytensor.tensor as pt

from zeronum.replication.chen import SEED, SETTINGS
from zeronum.replication.winkler import PATIENTS


def model() -> Any:
    """The twelve models side by side. They share nothing, and compile once."""
    (c, d), (rate,), (shape,) = (
        np.transpose([s.parameters for s in SETTINGS if s.model == name])
        for name in ("2.1", "2.2", "2.3")
    )
    with pm.Model(coords={"setting": [s.key for s in SETTINGS]}) as twelve:
        # A Gamma of small shape is a spike at zero. This product has the same distribution.
        gamma = pm.Gamma("g", shape + 1, 1) * pm.Uniform("v", shape=shape.size) ** (1 / shape)
        excess = [1 / pm.Beta("x", c, d), pm.Exponential("e", rate), gamma]
        b = 1 + pt.concatenate(excess)
        # Beta(1, b) through its quantile function, which undoes the funnel between p and b.
        u = pm.Uniform("u", dims="setting")
        p = pm.Deterministic("p", -pt.expm1(pt.log1p(-u) / b), dims="setting")
        pm.Binomial("events", PATIENTS, p, observed=np.zeros(len(SETTINGS), int))
    return twelve


def sample(seed: int = SEED, draws: int = 1000) -> Any:
    """Four chains of the No-U-Turn sampler."""
    logging.getLogger("pymc").setLevel(logging.WARNING)
    return pm.sample(
        draws,
        tune=700,
        chains=4,
        cores=2,
        target_accept=0.97,
        model=model(),
        var_names=["p"],
        random_seed=seed,
        progressbar=False,
        compute_convergence_checks=False,
    )


def compare(trace: Any) -> pd.DataFrame:
    """Each sampled cell of Table 2 beside the exact one, with the chains' diagnostics.

    ``z`` is the gap in Monte Carlo standard errors. For a quantile it is measured as the share of
    draws below the exact value, whose error is close to normal even far out in a tail.
    """
    rows = []
    for setting in SETTINGS:
        draws = trace.posterior["p"].sel(setting=setting.key).to_numpy()
        exact = setting.posterior().summary()
        for (name, value), level in zip(
            exact._asdict().items(), (0.05, 0.5, None, 0.95), strict=True
        ):
            tested, target = (draws, value) if level is None else (1.0 * (draws < value), level)
            ess = float(az.ess(tested, method="mean"))
            spread = draws.std() if level is None else np.sqrt(level * (1 - level))
            rows.append(
                {
                    "setting": setting.key,
                    "statistic": name,
                    "exact": value,
                    "sampled": draws.mean() if level is None else np.quantile(draws, level),
                    "z": (tested.mean() - target) / spread * np.sqrt(ess),
                    "ess": ess,
                    "r_hat": float(az.rhat(draws)),
                }
            )
    return pd.DataFrame(rows)
