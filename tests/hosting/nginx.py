"""Real nginx on deploy/nginx.conf, with only the addresses and the certificate changed."""

import http.client
import ssl
import subprocess

from tests.hosting.sites import PATIENCE, ROOT, free_ports, installed, wait_until

HOST = "melestra.example.org"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Nginx:
    def __init__(self, folder, server_ports):
        program = installed("nginx")
        self.folder = folder
        self.plain_port, self.port = free_ports(2)
        self._make_certificate()
        self._configure(server_ports)
        self.process = subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
        wait_until(lambda: (folder / "pid").exists() or self.process.poll() is not None)
        assert self.process.poll() is None

    def _make_certificate(self):
        key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout privkey.pem"
        names = f"-subj /CN={HOST} -addext subjectAltName=IP:127.0.0.1"
        command = f"req -x509 {key} {names} -out fullchain.pem"
        subprocess.run(
            [installed("openssl"), *command.split()], cwd=self.folder, check=True, capture_output=True
        )

    def _configure(self, server_ports):
        site = (ROOT / "deploy/nginx.conf").read_text()
        server = "\n".join(line for line in site.splitlines() if "127.0.0.1:8000" in line)
        for theirs, ours in {
            server: "\n".join(server.replace("8000", str(port)) for port in server_ports),
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            f"/etc/letsencrypt/live/{HOST}/": "",
        }.items():
            assert theirs in site
            site = site.replace(theirs, ours)
        folders = "".join(f"{kind}_temp_path {kind};" for kind in TEMPORARY)
        main = "daemon off; master_process off; pid pid; events {}"
        (self.folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {folders}\n{site}}}")

    def connect(self):
        trust = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        return http.client.HTTPSConnection("127.0.0.1", self.port, timeout=PATIENCE, context=trust)

    def stop(self):
        self.process.terminate()
        self.process.wait(PATIENCE)
