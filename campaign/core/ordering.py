from django.db.models import Func, TextField, Value
from django.db.models.functions import Lower


def _replaced(text: Func, pattern: str, by: str) -> Func:
    return Func(
        text, Value(pattern), Value(by), Value("g"), function="regexp_replace", output_field=TextField()
    )


def as_read(column: str) -> Func:
    """To order by: Guard 2 before Guard 10. Not every Postgres has the ICU collations that would do it."""
    return _replaced(_replaced(Lower(column), "[0-9]+", r"00000000\&"), "0*([0-9]{9})", r"\1")
