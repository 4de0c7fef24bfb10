from dataclasses import dataclass

from rules import FairnessWarning


@dataclass(frozen=True)
class ShownWarning:
    """A warning in the reader's language: its reason, then a way to mend it."""

    warning: FairnessWarning
    title: str
    advice: str
    acknowledged: bool = False

    @property
    def code(self) -> str:
        return self.warning.code

    @property
    def message(self) -> str:
        return f"{self.title}. {self.advice}"
