"""An open `events/` stream, on a bare socket so that thousands fit in one process."""

import socket

from benchmarks.site import HOST, PATIENCE, Client


class Listener:
    def __init__(self, client: Client, campaign_id: int) -> None:
        """As the client, which must have a token. `opened` waits for the answer."""
        self.socket = socket.create_connection((HOST, client.connection.port), PATIENCE)
        lines = [
            f"GET /api/v1/campaigns/{campaign_id}/events/ HTTP/1.1",
            f"Host: {HOST}",
            f"Authorization: {client.headers['Authorization']}",
        ]
        self.socket.sendall("\r\n".join([*lines, "", ""]).encode())

    def opened(self) -> None:
        self._wait_for(b": open\n")

    def heard(self) -> None:
        self._wait_for(b"event: changed\n")

    def close(self) -> None:
        self.socket.close()

    def _wait_for(self, text: bytes) -> None:
        received = b""
        while text not in received:
            if not (more := self.socket.recv(4096)):
                raise RuntimeError(f"The stream ended before {text!r}: {received[:300]!r}")
            received += more
