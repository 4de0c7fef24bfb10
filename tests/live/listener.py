"""A client of one stream."""

import http.client


class Listener:
    def __init__(self, site, path, headers, connection=None):
        self.connection = connection or http.client.HTTPConnection("127.0.0.1", site.port, timeout=30)
        self.connection.request("GET", path, headers={"Accept": "text/event-stream", **headers})
        self.response = self.connection.getresponse()
        self.status = self.response.status
        if self.status == 200:
            assert self.response.headers["Content-Type"] == "text/event-stream"
            assert self.response.readline() == b": open\n"

    def next_event(self):
        """None once the stream has ended."""
        lines = (line.decode().strip() for line in iter(self.response.readline, b""))
        return next((line for line in lines if line.startswith(("event:", "data:"))), None)

    def hears(self):
        return [self.next_event(), self.next_event()] == ["event: changed", "data: changed"]

    def close(self):
        self.connection.close()
