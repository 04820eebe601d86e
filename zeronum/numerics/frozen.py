"""A frozen SciPy distribution, read on a scale that opens up both ends of its support."""

from typing import Any

import numpy as np
from scipy import special

from zeronum.checks import Floats, not_converged
from zeronum.numerics.quadrature import Quadrature, spread


def parameters(name: str, frozen: Any) -> dict[str, float]:
    """The shapes, loc and scale of a frozen continuous distribution, by name."""
    from scipy import stats

    if not isinstance(getattr(frozen, "dist", None), stats.rv_continuous):
        raise TypeError(
            f"{name} must be a frozen continuous SciPy distribution, such as "
            f"stats.lognorm(1.4, scale=0.0005), got {frozen!r:.80}"
        )
    names = [*(frozen.dist.shapes or "").replace(",", " ").split(), "loc", "scale"]
    given = dict(zip(names, frozen.args, strict=False)) | frozen.kwds
    if any(np.ndim(value) for value in given.values()):
        raise TypeError(f"{name} must have single numbers as parameters, got {given}")
    if np.isnan(frozen.support()).any():
        raise ValueError(f"{name} must have parameters that {frozen.dist.name} allows, got {given}")
    return given


class Stretched:
    """The part of a distribution from 0 to ``ceiling``, as a density of a variable u.

    u is the logit of the position between the ends, or the logarithm of the distance from the
    lower end where there is no upper one.
    """

    def __init__(self, name: str, frozen: Any, ceiling: float) -> None:
        self.frozen, self._shapes = frozen, parameters(name, frozen)
        listed = ", ".join(f"{key}={value:g}" for key, value in self._shapes.items())
        self._label = f"{frozen.dist.name}({listed})"
        loc, self._scale = self._shapes.pop("loc", 0), self._shapes.pop("scale", 1)
        self.low, self.high = np.clip(frozen.support(), 0, ceiling).tolist()
        self.bounded = self.high < np.inf
        self.width = self.high - self.low if self.bounded else self._scale
        # Subtracting loc from a value would lose what lies within a float of the support's end.
        standard = frozen.dist.support(**self._shapes)
        self._ends = np.clip((np.array([0, ceiling]) - loc) / self._scale, *standard)
        below, above = frozen.cdf([0, ceiling]), frozen.sf([0, ceiling])
        self.mass = float(above[0] - above[1] if below[0] > 0.5 else below[1] - below[0])

    def __repr__(self) -> str:
        return self._label

    def log_offsets(self, u: Floats) -> tuple[Floats, Floats]:
        """The logarithms of the distances to the lower and to the upper end."""
        if self.bounded:
            return np.log(self.width) + special.log_expit([u, -u])
        return np.log(self.width) + u, np.zeros_like(u)

    def coordinate(self, value: Floats) -> Floats:
        """The u of a value; infinite outside the ends."""
        value = np.clip(value, self.low, self.high)
        return np.log(value - self.low) - np.log(self.high - value if self.bounded else self.width)

    def log_density(self, u: Floats) -> Floats:
        below, above = self.log_offsets(u)
        top = (u > 0) & self.bounded
        log_pdf = np.empty(u.shape)
        for side, chosen, offset in (0, ~top, below), (1, top, above):
            if chosen.any():
                log_pdf[chosen] = self._log_pdf(side, offset[chosen] - np.log(self._scale))
        return log_pdf + below + above - np.log(self._scale * (self.width if self.bounded else 1))

    def _log_pdf(self, side: int, log_distance: Floats) -> Floats:
        """The standard density at a distance from one end.

        Where floats cannot hold that distance, it is continued as a power of the distance.
        """
        end, inward = self._ends[side], 1 - 2 * side
        nearest = max(1e-300, 4 * np.spacing(abs(end)))
        probes = [nearest, nearest * (16 if end else 1e100), 1e200, 1e300]
        z = end + inward * np.append(probes, np.clip(np.exp(log_distance), nearest, 1e300))
        log_pdf, held = self.frozen.dist.logpdf(z, **self._shapes), np.log(abs(z - end))
        near, _, far = np.nan_to_num(np.diff(log_pdf[:4]) / np.diff(held[:4]), posinf=0, neginf=0)
        power = np.where(log_distance > np.log(1e300), far, near)
        return log_pdf[4:] + power * (log_distance - held[4:])

    def checked_edges(self) -> Floats:
        """Panel edges for the density of u, once it is seen to integrate to what the cdf says."""
        start = self.frozen.cdf(0) + self.mass * np.array([0.25, 0.5, 0.75])
        quartiles = np.nan_to_num(self.coordinate(self.frozen.ppf(start)), posinf=30, neginf=-700)
        edges = spread(quartiles[1], min(np.ptp(quartiles), 1) or 1, -1e9, 1e9)
        if abs(Quadrature(self.log_density, edges).log_total - np.log(self.mass)) > 1e-7:
            raise not_converged(f"the integral of the density of {self}")
        return edges
