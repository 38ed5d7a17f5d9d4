"""Kinds of tokeniser, feature and engine by name: jazh's own, and those that other packages add."""

from functools import cached_property
from importlib import import_module
from typing import Any

from jazh.errors import JazhError


class Registry:
    """Maps a name to `module:Class`. Another package adds to it with an entry point in `group`."""

    def __init__(self, group: str, own: dict[str, str]) -> None:
        self.group, self._own = group, own

    @cached_property
    def targets(self) -> dict[str, str]:
        from importlib.metadata import entry_points

        return {point.name: point.value for point in entry_points(group=self.group)} | self._own

    def __contains__(self, name: str) -> bool:
        return name in self._own or name in self.targets

    def _target(self, name: str) -> list[str]:
        if name not in self:
            raise JazhError(
                f"{name!r} is not among the installed {self.group.partition('.')[2]}: "
                f"{', '.join(self.targets)}."
            )
        return (self._own.get(name) or self.targets[name]).split(":")

    def module(self, name: str) -> str:
        return self._target(name)[0]

    def load(self, name: str) -> Any:
        module, attribute = self._target(name)
        return getattr(import_module(module), attribute)

    def name_of(self, class_name: str) -> str | None:
        """The name under which a class is registered."""

        def among(targets: dict[str, str]) -> str | None:
            return next((name for name, target in targets.items() if target.endswith(f":{class_name}")), None)

        return among(self._own) or among(self.targets)
