"""A proxy sends many people's requests down one connection, and none may inherit another's state."""

import http.client
import json
from contextlib import closing

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from campaign.accounts.services import make_token


def test_a_change_after_a_large_upload_still_enters_the_history(make_real_site, table):
    site, token = make_real_site(workers=1), make_token(table.gm.user, "Bot")[1]
    # Large enough that the server stops reading, and starts again from inside the request.
    rows = "Name,Tier,Notes\n" + f"Rat,rabble,{'x' * 10_000}\n" * 200
    upload = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile("rats.csv", rows.encode())})
    sheet, before = table.api(f"characters/{table.kariol.pk}/"), table.gm.changes.count()
    with closing(http.client.HTTPConnection("127.0.0.1", site.port, timeout=60)) as connection:

        def send(method, path, body, kind):
            connection.request(method, path, body, {"Authorization": f"Token {token}", "Content-Type": kind})
            response = connection.getresponse()
            content = response.read()
            assert response.status == 200, content

        for luck in range(1, 9):
            send("POST", table.api("creatures/import/"), upload, MULTIPART_CONTENT)
            send("PATCH", sheet, json.dumps({"luck_modifier": luck}), "application/json")
    assert table.gm.changes.count() == before + 8
