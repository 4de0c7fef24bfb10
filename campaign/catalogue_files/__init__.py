"""Catalogues of items and creatures, to and from files."""
