"""Firefox and WebKit, on a site that they reach by plain HTTP, as on a home network.

A browser trusts localhost as it does HTTPS. So they ask for another name, through a proxy on this machine.
"""

import os
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy

from tests.engines.pages import Page
from tests.hosting.nginx import TEMPORARY
from tests.hosting.sites import PATIENCE, free_ports, installed, wait_until

HOST = "melestra.test"
# Neither makes a window as narrow as a phone.
PHONE, LAPTOP = (500, 850), (1366, 900)


@pytest.fixture
def real_site(make_real_site):
    return make_real_site(workers=1, MELESTRA_URL=f"http://{HOST}")


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def start(stack, *command, **options):
    process = stack.enter_context(subprocess.Popen(command, **options))
    stack.callback(process.terminate)
    return process


@pytest.fixture
def proxy(real_site, stack, tmp_path):
    [port] = free_ports(1)
    (tmp_path / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid pid; events {{}}
        http {{
            access_log off; error_log stderr crit;
            {"".join(f"{kind}_temp_path {kind};" for kind in TEMPORARY)}
            server {{ listen 127.0.0.1:{port}; return 404; }}
            server {{
                listen 127.0.0.1:{port}; server_name {HOST};
                proxy_buffering off; proxy_http_version 1.1; proxy_set_header Host $host;
                location / {{ proxy_pass http://127.0.0.1:{real_site.port}; }}
            }}
        }}""")
    start(stack, installed("nginx"), "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr")
    wait_until((tmp_path / "pid").exists)
    return f"127.0.0.1:{port}"


def firefox(proxy, _stack):
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox-esr")
    options.proxy = Proxy({"httpProxy": proxy, "sslProxy": proxy, "noProxy": ["localhost"]})
    options.add_argument("--headless")
    # Spare processes, for the tabs that nobody here opens.
    options.set_preference("dom.ipc.processPrelaunch.enabled", False)
    options.set_preference("fission.autostart", False)
    return webdriver.Firefox(options, webdriver.FirefoxService(installed("geckodriver")))


def webkit(proxy, stack):
    program = installed("WebKitWebDriver")
    # A screen each, so that no window covers another or takes its focus.
    screen = start(
        stack, installed("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24", stdout=subprocess.PIPE
    )
    environment = os.environ | {
        "DISPLAY": f":{int(screen.stdout.readline())}",
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    }
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    # Not options.proxy: WebKit 2.50 reads past the end of its noProxy list, and now and then dies of it.
    for argument in ("--automation", f"--proxy=http://{proxy}", "--ignore-host=localhost"):
        options.add_argument(argument)
    driver = webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program, env=environment))
    # Selenium sets none for this driver, and the teardown of a failed test is outside pytest's timeout.
    driver.command_executor.client_config.timeout = PATIENCE
    return driver


@pytest.fixture(params=[firefox, webkit])
def open_page(request, proxy, stack):
    """Each call starts a browser. All are in English, and `open_page.pages` lists them."""

    def open_page(_language, phone=False):
        driver = stack.enter_context(request.param(proxy, stack))
        driver.set_window_size(*(PHONE if phone else LAPTOP))
        open_page.pages.append(Page(driver, f"http://{HOST}"))
        return open_page.pages[-1]

    open_page.pages = []
    return open_page
