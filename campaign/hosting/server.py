"""Runs the site in uvicorn."""

import multiprocessing
import os
import signal
import socket
import threading

import uvicorn
from django.conf import settings
from uvicorn.supervisors import Multiprocess

GRACE_SECONDS = 5


def run(listener: socket.socket, workers: int) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    config = uvicorn.Config(
        "campaign.asgi:application",
        workers=workers,
        lifespan="off",
        ws="none",
        log_level="warning",
        access_log=False,  # addresses hold invitation codes
        server_header=False,
        forwarded_allow_ips=settings.PROXIES,
        timeout_graceful_shutdown=GRACE_SECONDS,
    )
    if workers > 1:
        on_hangup = signal.getsignal(signal.SIGHUP)
        supervisor = Multiprocess(config, sockets=[listener])
        # uvicorn would answer a closed terminal by restarting its workers.
        signal.signal(signal.SIGHUP, on_hangup)
        supervisor.run()
    else:
        uvicorn.Server(config).run(sockets=[listener])


def stop_with_supervisor() -> None:
    """In a worker: stop if the supervisor is killed, or the port would stay busy for the next start."""
    supervisor = multiprocessing.parent_process()
    if supervisor is None:
        return

    def watch() -> None:
        supervisor.join()
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=watch, daemon=True).start()
