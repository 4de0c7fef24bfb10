"""A real PgBouncer between the site and its database."""

import subprocess

import pytest

from campaign.hosting import folders
from campaign.hosting.postgres.account import Account
from tests.hosting.sites import free_ports, installed, only_line
from tests.hosting.writers import Group

SETTINGS = """
[databases]
by_session = host={sockets} dbname=melestra user=melestra pool_mode=session
by_transaction = host={sockets} dbname=melestra user=melestra pool_mode=transaction
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
"""


@pytest.fixture
def pooler(outside_postgres):
    """Its address, less the database's name."""
    (port,) = free_ports(1)
    home = folders.postgres_folder(outside_postgres.data)
    account = Account.for_folder(home)  # it too refuses root
    with account.route_to(home) as route:
        sockets = folders.socket_folder(outside_postgres.data)
        settings = SETTINGS.format(sockets=route.path if sockets == home else sockets, port=port)
        (home / "pooler.ini").write_text(settings)
        with subprocess.Popen(
            [installed("pgbouncer"), route.path / "pooler.ini"],
            stderr=subprocess.PIPE,
            text=True,
            pass_fds=route.descriptors,
            **account.process_options(),
        ) as process:
            assert any("process up" in line for line in process.stderr)
            yield f"postgres://melestra@127.0.0.1:{port}/"
            process.kill()


@pytest.mark.slow
def test_session_mode_works_and_transaction_mode_is_refused(pooler, make_site):
    site = make_site(DATABASE_URL=f"{pooler}by_session")
    server, group = site.serve(), Group.found_on(site)
    with group.stream(server) as stream:
        assert group.plan(server, "pooled")[0] == 201
        assert stream.hears()

    site = make_site("other", DATABASE_URL=f"{pooler}by_transaction")
    assert only_line(site.run("serve", "--port=0")).startswith("LISTEN does not work")
