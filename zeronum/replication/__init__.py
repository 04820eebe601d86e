"""The two articles: their figures and tables recomputed, what they print, and the verdicts."""
