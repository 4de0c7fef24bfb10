from tests.catalogues.conftest import editor

__all__ = ["editor"]
