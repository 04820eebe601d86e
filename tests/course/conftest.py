import pytest

from course.build import build


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    """The course for a seed, built away from a teacher's own."""
    built = {}

    def for_seed(seed):
        if seed not in built:
            built[seed] = tmp_path_factory.mktemp("course")
            build(built[seed], seed)
        return built[seed]

    return for_seed
