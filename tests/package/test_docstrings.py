import doctest
import importlib
import pkgutil

import pytest

import zeronum as zn

NAMES = ["zeronum", *(m.name for m in pkgutil.walk_packages(zn.__path__, "zeronum."))]


@pytest.mark.parametrize("name", [name for name in NAMES if "sampling" not in name])
def test_examples(name):
    assert doctest.testmod(importlib.import_module(name), extraglobs={"zn": zn}).failed == 0
