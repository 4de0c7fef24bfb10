"""How phones on the same network reach this computer. Finding out sends nothing."""

import os
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings

from campaign.hosting import config

# Containers, virtual machines and VPNs: networks that no phone at the table is on.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vboxnet", "vmnet", "tun", "utun", "tailscale", "wg")


def addresses() -> list[str]:
    """Those that the site answers to, the likeliest first."""
    found = [
        IPv4Address(entry.ip)
        for adapter in ifaddr.get_adapters()
        if not adapter.name.startswith(_VIRTUAL)
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    ]
    usable = [it for it in found if not (it.is_loopback or it.is_link_local)]
    usable.sort(key=lambda it: (not str(it).startswith("192.168."), not it.is_private))
    return [str(it) for it in usable if {"*", str(it)} & {*settings.ALLOWED_HOSTS}]


def is_local(url: str) -> bool:
    """Whether it opens on this computer alone."""
    host = (urlsplit(url).hostname or "").removesuffix(".")
    return host in ("127.0.0.1", "::1", "0.0.0.0") or f".{host}".endswith(".localhost")


def for_other_devices(url: str) -> str:
    """The same page at this computer's network address, if it needs one and the server listens there."""
    # Looked up each time, since a laptop moves between networks while it serves.
    found = addresses() if is_local(url) and os.environ.get(config.LISTENING_ON) == "*" else []
    if not found:
        return url
    parts = urlsplit(url)
    return parts._replace(netloc=f"{found[0]}:{parts.port}" if parts.port else found[0]).geturl()
