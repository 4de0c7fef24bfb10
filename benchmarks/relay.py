"""Stands between one browser and the site, and counts the bytes that the browser receives."""

import socket
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread

from benchmarks.site import HOST


class Relay(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, site_port: int) -> None:
        super().__init__((HOST, 0), _Connection)
        self.site_port, self.url = site_port, f"http://{HOST}:{self.server_address[1]}"
        self.sent: list[int] = []
        self.received: list[int] = []
        Thread(target=self.serve_forever, daemon=True).start()

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class _Connection(BaseRequestHandler):
    server: Relay

    def handle(self) -> None:
        with socket.create_connection((HOST, self.server.site_port)) as site:
            Thread(target=_pour, args=(self.request, site, self.server.sent), daemon=True).start()
            _pour(site, self.request, self.server.received)


def _pour(source: socket.socket, sink: socket.socket, sizes: list[int]) -> None:
    with suppress(OSError):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while chunk := source.recv(65536):
            sizes.append(len(chunk))
            sink.sendall(chunk)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)
