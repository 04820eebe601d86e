"""Distributions of the risk p. A prior and a posterior are the same kind of thing."""
