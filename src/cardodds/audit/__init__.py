"""The shuffle audit: reading logs of real deals, and testing them against a fair shuffle."""

import sys
from importlib import import_module
from inspect import Signature, signature
from types import ModuleType
from typing import Any


class _Callable(ModuleType):
    """Importing this package binds `cardodds.audit` to it, so it stands in for the function."""

    def __call__(self, *args: Any, **options: Any) -> Any:
        return import_module("cardodds.audit.api").audit(*args, **options)

    @property
    def __signature__(self) -> Signature:
        return signature(import_module("cardodds.audit.api").audit)


sys.modules[__name__].__class__ = _Callable
