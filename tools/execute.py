"""Running a notebook."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from traitlets.config import Config


def execute(path: Path, results: Path | None = None) -> nbformat.NotebookNode:
    """Run it in an empty folder. Its figures and tables are saved to ``results``."""
    notebook = nbformat.read(path, as_version=4)
    config = Config(KernelManager={"transport_encryption": "auto"})
    client = NotebookClient(
        notebook,
        config=config,
        record_timing=False,
        coalesce_streams=True,
        shutdown_kernel="immediate",
    )
    with TemporaryDirectory() as folder:
        return client.execute(cwd=folder, env=os.environ | {"ZERONUM_RESULTS": str(results or "")})
