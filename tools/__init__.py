"""What builds, measures and publishes the book. None of it is installed with the package."""
