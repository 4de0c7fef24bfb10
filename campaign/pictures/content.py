from campaign.campaigns.content import Section
from campaign.pictures.models import Picture
from campaign.pictures.quotas import PICTURES

SECTIONS = [
    # A file holds the picture itself, from which an import learns the rest.
    Section(
        "pictures",
        Picture,
        quota=PICTURES,
        left_out=("width", "height", "stored_bytes", "digest", "loose_since"),
    )
]
