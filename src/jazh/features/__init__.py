"""Features beyond Moses's own. Each is a module here and a line below."""

from jazh.registry import Registry

FEATURES = Registry("jazh.features", {"context": "jazh.features.context.feature:ContextModels"})
