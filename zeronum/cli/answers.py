"""What the commands compute, as the records that ``--json`` prints."""

from typing import Any

import zeronum as zn

USUAL_PRIORS = {"Jeffreys": zn.Beta(0.5, 0.5), "Uniform": zn.Beta(1, 1)}


def own_priors(
    mean: float | None, bound: float | None, prior: tuple[float, float] | None
) -> dict[str, zn.Beta]:
    """The priors that the options state, by name."""
    if (mean is None) != (bound is None):
        raise ValueError("--mean and --bound state one belief together, so give both")
    fits = zn.elicit(mean=mean, quantiles={0.95: bound}) if bound else []
    names = ["Your belief"] if len(fits) == 1 else [f"Your fit {i + 1}" for i in range(len(fits))]
    return dict(zip(names, fits, strict=True)) | ({"Your prior": zn.Beta(*prior)} if prior else {})


def risk(
    events: int,
    trials: int,
    confidence: float,
    priors: dict[str, zn.Beta],
    compare: float | None,
    future: int | None,
) -> dict[str, Any]:
    bound, rows = zn.upper_bound(events, trials, confidence), []
    for name, prior in priors.items():
        posterior = prior.update(events, trials)
        row = {
            "name": name,
            "a": prior.a,
            "b": prior.b,
            "mean": posterior.mean(),
            "quantile": posterior.ppf(confidence),
        }
        if compare is not None:
            row["probability_less"] = zn.probability_less(posterior, compare)
        if future is not None:
            count = posterior.predictive(future)
            row["next"] = {
                "any": count.sf(0),
                "mean": count.mean(),
                "quantile": int(count.ppf(confidence)),
            }
        rows.append(row)
    return {
        "events": events,
        "trials": trials,
        "confidence": confidence,
        "upper_bound": bound,
        "rule_of_three": zn.rule_of_three(trials) if (events, confidence) == (0, 0.95) else None,
        "compare": compare,
        "next": future,
        "priors": rows,
    }


def plan(
    limit: float, confidence: float, events: int, priors: dict[str, zn.Beta]
) -> dict[str, Any]:
    return {
        "limit": limit,
        "confidence": confidence,
        "events": events,
        "trials": zn.trials_needed(limit, confidence, events),
        "priors": [
            {
                "name": name,
                "a": p.a,
                "b": p.b,
                "trials": zn.trials_needed(limit, confidence, events, p),
            }
            for name, p in priors.items()
        ],
    }
