"""Three-way merges. Each gives the result with every clash settled my way, their way, and keeping both."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Merge:
    mine: Any
    theirs: Any
    both: Any = None

    @property
    def clashes(self) -> bool:
        return bool(self.mine != self.theirs)
