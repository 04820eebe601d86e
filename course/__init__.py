"""Student notebooks, assignments and grading. None of it is installed with the package."""
