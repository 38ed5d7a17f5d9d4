"""What tunes a system and decodes with it. Each engine is a module here and a line below."""

from jazh.registry import Registry

ENGINES = Registry(
    "jazh.engines", {"builtin": "jazh.engines.builtin:Builtin", "moses": "jazh.engines.moses:Moses"}
)
