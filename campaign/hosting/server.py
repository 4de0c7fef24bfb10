"""Runs the site in uvicorn."""

import asyncio
import multiprocessing
import os
import resource
import signal
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

import uvicorn
from django.conf import settings
from uvicorn.supervisors import Multiprocess

GRACE_SECONDS = 5
OPEN_FILES = 65_536


def run(listener: socket.socket, workers: int) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    allow_many_streams()
    config = uvicorn.Config(
        "campaign.asgi:application",
        workers=workers,
        lifespan="off",
        ws="none",
        http="h11",  # under httptools, uvicorn puts no limit on the size of headers
        log_level="warning",
        access_log=False,  # addresses hold invitation codes
        server_header=False,
        forwarded_allow_ips=settings.PROXIES,
        timeout_graceful_shutdown=GRACE_SECONDS,
        # Or, after a large upload, the next request on that connection believes it is inside a transaction.
        reset_contextvars=True,
    )
    if workers > 1:
        on_hangup = signal.getsignal(signal.SIGHUP)
        supervisor = Multiprocess(config, sockets=[listener])
        # uvicorn would answer a closed terminal by restarting its workers.
        signal.signal(signal.SIGHUP, on_hangup)
        supervisor.run()
    else:
        uvicorn.Server(config).run(sockets=[listener])


def allow_many_streams() -> None:
    """Each is an open file, and a shell's usual limit is 256 or 1,024."""
    now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(most, OPEN_FILES)
    if 0 <= now < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def on_stop(callback: Callable[[], None]) -> None:
    """From inside the running server. uvicorn waits for open answers, and tells the app only after that."""
    loop = asyncio.get_running_loop()
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def stop(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(callback)
        if callable(handler := handlers[signal.Signals(number)]):
            handler(number, frame)

    for number in handlers:
        signal.signal(number, stop)


def stop_with_supervisor() -> None:
    """In a worker: stop if the supervisor is killed, or the port would stay busy for the next start."""
    supervisor = multiprocessing.parent_process()
    if supervisor is None:
        return

    def watch() -> None:
        supervisor.join()
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=watch, daemon=True).start()
