"""The standard charts. Each is data, in `files/`, and is computed by `ask` when it is wanted."""

import sys
from types import ModuleType
from typing import Any


class _Package(ModuleType):
    """Once imported, this package takes the place of the function `cardodds.charts`."""

    def __call__(self, *args: Any, **options: Any) -> Any:
        from cardodds.charts.catalogue import charts

        return charts(*args, **options)


sys.modules[__name__].__class__ = _Package
