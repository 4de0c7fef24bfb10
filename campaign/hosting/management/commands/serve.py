import os
import shlex
import shutil
import signal
import socket
import sysconfig
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import BaseCommand, CommandError, call_command

from campaign.hosting import config, database, listener, network, schema, server, upgrade, upkeep


class Command(BaseCommand):
    help = "Start the database, migrate it, and serve the site until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=int, default=8000, help="8000 by default; 0 picks a free one")
        parser.add_argument("--workers", type=int, default=1, metavar="N", help="server processes")
        parser.add_argument("--demo", action="store_true", help="add sample accounts and a campaign")

    def handle(self, *, host: str, port: int, workers: int, demo: bool, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError("--port must be between 0 and 65535.")
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        # Being told to stop is how a server ends well, so SIGTERM exits with 0 as Ctrl-C does.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        # The port comes first: if it is busy, say so before starting anything.
        with suppress(KeyboardInterrupt), listener.listen(host, port) as bound, database.available():
            upgrade.prepare()
            if demo:
                with schema.lock():  # another server may be making it
                    call_command("demo")
            self.offer_admin()
            database.release_connections()
            self.allow_hosts(bound)
            self.announce(bound)
            with upkeep.running():
                server.run(bound, workers)

    def offer_admin(self) -> None:
        if not get_user_model().objects.filter(is_superuser=True, is_active=True).exists():
            # In a clone, `melestra` is not on the PATH.
            program = shlex.quote(shutil.which("melestra", path=sysconfig.get_path("scripts")) or "melestra")
            self.stdout.write(f"This site has no admin yet. To make one: {program} createsuperuser")

    def allow_hosts(self, bound: socket.socket) -> None:
        # Other devices may know this machine by any address or name, as behind a router or in a container.
        name = listener.host_of(bound) if listener.address_of(bound).is_loopback else "*"
        os.environ[config.LISTENING_ON] = name  # for workers, which read the settings afresh
        settings.ALLOWED_HOSTS = config.allowed_hosts()

    def announce(self, bound: socket.socket) -> None:
        port = bound.getsockname()[1]
        self.stdout.write(f"Melestra is at http://{listener.host_of(bound)}:{port}/ (Ctrl-C stops it)")
        if settings.SITE_URL:
            self.stdout.write(f"Its public address is {settings.SITE_URL}/")
        else:
            self.stdout.write(self.for_phones(bound, port))
        if settings.SITE_URL.startswith("https:") and not settings.PROXIES:
            self.stdout.write("Set MELESTRA_PROXIES to the proxy's address, or all visitors count as one.")
        self.stdout.flush()

    def for_phones(self, bound: socket.socket, port: int) -> str:
        address = listener.address_of(bound)
        if address.is_loopback:
            return "Only this computer reaches it. For phones on the same network, add --host 0.0.0.0"
        hosts = network.addresses() if address.is_unspecified else [listener.host_of(bound)]
        if not hosts:
            return f"Other devices reach it at this computer's network address, port {port}."
        links = " or ".join(f"http://{host}:{port}/" for host in hosts)
        return f"Phones on the same network reach it at {links}"
