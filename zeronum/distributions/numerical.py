"""What the priors without a conjugate form share: they remember their data and integrate."""

from typing import Any, Self

import numpy as np

from zeronum import checks
from zeronum.checks import Floats
from zeronum.distributions.batch import OneAtATime


class Numerical(OneAtATime):
    """A prior with the counts seen so far, integrated where the posterior's mass lies."""

    _prior: Any
    _events: Any
    _trials: Any

    @classmethod
    def _of(cls, prior: Any, events: Any = np.float64(0), trials: Any = np.float64(0)) -> Self:  # noqa: B008
        new = cls.__new__(cls)
        vars(new).update(_prior=prior, _events=events, _trials=trials)
        return new

    def _update_once(self, events: Floats, trials: Floats) -> Self:
        return self._of(self._prior, *checks.data(self._events + events, self._trials + trials))

    def __repr__(self) -> str:
        seen = f".update({self._events:.0f}, {self._trials:.0f})" if self._trials else ""
        return f"{self._prior.label}{seen}"
