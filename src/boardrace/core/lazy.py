import sys
from importlib import import_module
from types import ModuleType


def import_on_use(package: str, *modules: str) -> None:
    """Make `package.module` work as an attribute, without the cost of importing it now."""

    def attribute(name: str) -> ModuleType:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return import_module(f"{package}.{name}")

    vars(sys.modules[package])["__getattr__"] = attribute
