"""The build hook that puts the compiled translations in the wheel."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileMessages(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        # The project is not importable while it is being built.
        compile_messages = runpy.run_path(str(root / "scripts/compile_messages.py"))["compile_messages"]
        # Named as artifacts, or the build would leave them out as git does.
        build_data["artifacts"] += [
            f"/{path.relative_to(root).as_posix()}" for path in compile_messages(root)
        ]
