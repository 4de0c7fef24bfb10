"""What deploy/nginx.conf does as servers come and go. These are stand-ins, which start at once."""

import threading
from contextlib import ExitStack, closing, contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.hosting.nginx import Nginx
from tests.hosting.sites import free_ports


@contextmanager
def serving(port, writes, answers=True):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            writes.append(port)
            if answers:
                self.send_response_only(204)
                self.end_headers()

    with HTTPServer(("127.0.0.1", port), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield
        finally:
            server.shutdown()


@pytest.fixture
def ports():
    return free_ports(2)


@pytest.fixture
def write(ports, tmp_path):
    nginx = Nginx(tmp_path, ports)

    def write():
        with closing(nginx.connect()) as connection:
            connection.request("POST", "/")
            return connection.getresponse().status

    yield write
    nginx.stop()


def test_a_server_that_is_just_back_takes_over_when_the_other_stops(ports, write):
    for port in ports * 2:
        with serving(port, writes := []):
            assert [write() for _ in range(4)] == [204] * 4
        assert writes == [port] * 4


def test_a_write_that_got_no_answer_is_not_sent_again(ports, write):
    writes = []
    with ExitStack() as servers:
        for port in ports:
            servers.enter_context(serving(port, writes, answers=False))
        assert [write() for _ in range(4)] == [502] * 4
    assert len(writes) == 4
