"""Floating-point building blocks. They take checked arguments and know nothing of priors."""
