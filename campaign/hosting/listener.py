"""The server's socket, and the names by which it is reached."""

import errno
import ipaddress
import os
import socket

from campaign.hosting.errors import HostingError


def listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (socket.gaierror, UnicodeError) as error:
        raise HostingError(f"Cannot listen on {host!r}: it is not a known name or address.") from error
    # IPv4 first: for "localhost", that is the one that every client tries.
    family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    try:
        listener = socket.create_server(address, family=family, dualstack_ipv6=address[0] == "::")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise HostingError(f"Port {port} is already in use. Choose another with --port.") from error
        raise HostingError(
            f"Cannot listen on {host}, port {port}: {os.strerror(error.errno or 0)}."
        ) from error
    # asyncio sets this only on sockets of its own making; without it, each answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    return ipaddress.ip_address(listener.getsockname()[0])


def host_of(listener: socket.socket) -> str:
    """As a browser on this machine would write it."""
    address = address_of(listener)
    if address.is_unspecified:
        return "127.0.0.1"
    return f"[{address}]" if address.version == 6 else str(address)
