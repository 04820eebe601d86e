from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--sweep", type=int, default=1, help="multiply the random accuracy cases")


def pytest_generate_tests(metafunc):
    """A test marked ``sweep(n)`` runs on n seeds."""
    if marker := metafunc.definition.get_closest_marker("sweep"):
        metafunc.parametrize("seed", range(marker.args[0] * metafunc.config.getoption("sweep")))
