"""``python -m zeronum`` is the ``zeronum`` command."""

from zeronum.cli import main

if __name__ == "__main__":
    main(prog_name="zeronum")
