"""Running a notebook in a kernel of this interpreter."""

import asyncio
import os
import re
import subprocess
import textwrap
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyter_client.asynchronous import AsyncKernelClient
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode

from course.errors import CourseError

# Sets keep their order from run to run, and lessons that run side by side take one core each.
ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
}
# Python prints a warning with the file and line that caused it. tests/nbval.cfg has the same rule.
WARNING = re.compile(r"^.+?:\d+: (\w*Warning: .*\n)(?:  .*\n)?", re.MULTILINE)
LONGEST_SOCKET_FOLDER = 80  # the whole path of a Unix socket has room for about 100 bytes


async def execute(
    notebook: NotebookNode, path: Path, prelude: str, after_cell: Callable[[], object]
) -> None:
    """Fill in the outputs of `notebook`, which was read from `path`, after running `prelude`."""
    async with _client(notebook, path.parent) as client:
        if prelude:
            assert isinstance(client.kc, AsyncKernelClient)
            reply = await client.kc.execute_interactive(
                prelude, store_history=False, output_hook=lambda message: None
            )
            if reply["content"]["status"] != "ok":
                raise CourseError(f"{path.stem} could not start: {reply['content']['evalue']}")
        for position, cell in enumerate(notebook.cells):
            try:
                await client.async_execute_cell(cell, position, client.code_cells_executed + 1)
            except (CellExecutionError, DeadKernelError) as error:
                task = asyncio.current_task()
                if task and task.cancelling():  # nbclient takes Ctrl-C for a dead kernel
                    raise asyncio.CancelledError from None
                raise CourseError(_report(path.stem, position, cell.source, error)) from None
            for output in cell.get("outputs", []):
                if output.get("name") == "stderr":
                    output.text = WARNING.sub(r"\1", output.text)
            after_cell()


@asynccontextmanager
async def _client(notebook: NotebookNode, folder: Path) -> AsyncIterator[NotebookClient]:
    # nbclient's own context takes over Ctrl-C, and so can serve only one kernel at a time.
    with TemporaryDirectory() as sockets:
        # With no folders to search, "python3" is this interpreter, whatever else is registered.
        manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        if os.name == "posix" and sockets.isascii() and len(sockets) < LONGEST_SOCKET_FOLDER:
            manager.transport, manager.ip = "ipc", f"{sockets}/kernel"  # no race for free ports
        client = NotebookClient(
            notebook, km=manager, record_timing=False, coalesce_streams=True, startup_timeout=300
        )
        try:
            await client.async_start_new_kernel(
                cwd=folder,
                env=os.environ | ENVIRONMENT,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            await client.async_start_new_kernel_client()
            yield client
        finally:
            if client.kc:
                client.kc.stop_channels()
            if manager.has_kernel:
                await manager.shutdown_kernel(now=True)


def _report(lesson: str, position: int, source: str, error: Exception) -> str:
    cause, frames = "the kernel died", ""
    if isinstance(error, CellExecutionError):
        cause = f"{error.ename}: {error.evalue}"
        traceback = re.sub(r"\x1b\[[\d;]*m", "", error.traceback)
        places = re.findall(r"^(?:Cell In\[\d+\], |File )(.+)$", traceback, flags=re.MULTILINE)
        frames = "".join(f"\n  at {place}" for place in places)
    code = textwrap.indent(source, "  | ", predicate=lambda line: True)
    return f"{lesson}, cell {position + 1}: {cause}\n{code}{frames}"
