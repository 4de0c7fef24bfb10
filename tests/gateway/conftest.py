import socket
import threading
from contextlib import ExitStack, closing

import pytest
import uvicorn
from django.core.wsgi import get_wsgi_application

from campaign.gateway.application import Gateway
from tests.gateway.wire import Request
from tests.hosting.sites import wait_until


class Served:
    """The gateway in uvicorn, with one thread, in this process so that its limits can be lowered."""

    def __init__(self, stack):
        self.stack, self.gateway = stack, Gateway(get_wsgi_application(), threads=1)
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        self.port = listener.getsockname()[1]
        options = {"lifespan": "off", "ws": "none", "log_config": None, "timeout_graceful_shutdown": 5}
        self.server = uvicorn.Server(uvicorn.Config(self.gateway, **options))
        thread = threading.Thread(target=self.server.run, args=[[listener]])
        thread.start()
        stack.callback(thread.join)
        stack.callback(setattr, self.server, "should_exit", True)

    def send(self, *arguments, **options):
        return self.stack.enter_context(closing(Request(self.port, *arguments, **options)))

    def wait_for(self, requests):
        """Until it has so many under way."""
        wait_until(lambda: len(self.server.server_state.tasks) == requests)

    def is_well(self):
        return self.send("GET", "/healthz").answer() == (200, "ok\n")


@pytest.fixture
def served(transactional_db):
    with ExitStack() as stack:
        yield Served(stack)
