"""A whole campaign as one JSON file. docs/campaign-file.md describes the format."""
