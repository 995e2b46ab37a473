"""Jupyter's connection from a kernel to the browser, without the wait for acknowledgements."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends each message at once.

    Otherwise TCP holds a lab's picture until the browser acknowledges the kernel's "busy" and
    "idle" before it, which takes longer than drawing the picture.
    """

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()
