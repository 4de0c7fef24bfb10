"""Picture files, drawn for a test."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.pictures import services


def saved(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def plain(colour="red", size=(8, 6)):
    return saved(Image.new("RGB", size, colour))


def upload(content=None, name="map.png"):
    return SimpleUploadedFile(name, plain() if content is None else content)


def new_picture(member, colour="red", **columns):
    return services.store(member, services.decode(BytesIO(plain(colour))), **columns)
