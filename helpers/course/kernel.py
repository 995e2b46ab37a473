"""Running a notebook in a kernel of this interpreter."""

import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from helpers.course.errors import CourseError


def run(notebook: NotebookNode, path: Path) -> None:
    """Fill in the outputs of `notebook`, which was read from `path`."""
    with TemporaryDirectory() as sockets:
        # With no folders to search, "python3" is this interpreter, whatever else is registered.
        manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        if os.name == "posix":
            manager.transport, manager.ip = "ipc", f"{sockets}/kernel"
        started = []
        client = NotebookClient(
            notebook,
            km=manager,
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
            startup_timeout=300,
            shutdown_kernel="immediate",
            on_cell_execute=lambda cell, cell_index: started.append(cell_index),
        )
        try:
            client.execute(cwd=path.parent, cleanup_kc=True, stderr=subprocess.DEVNULL)
        except CellExecutionError as error:
            source = notebook.cells[started[-1]].source
            raise CourseError(
                f"{path.stem}, cell {started[-1] + 1}: {error.ename}: {error.evalue}\n{source}\n"
                f"{error.traceback[-3000:]}"
            ) from None
