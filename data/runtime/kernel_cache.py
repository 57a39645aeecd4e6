"""The cache of compiled kernels, on disk.

Numba watches only a kernel's own file. It would go on running old code after a change to a
function, a constant or a NamedTuple in another one, so all of those are added to its key here.
"""

from __future__ import annotations

import warnings
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum
from functools import cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
from numba.core.caching import FunctionCache, NullCache
from numba.core.runtime import rtsys

#: For each class of NamedTuple, its version of each generic step.
VERSIONS: dict[type, dict[object, Callable[..., Any]]] = {}


def _describe_code(code: CodeType, scope: dict[str, Any], seen: set[int]) -> Iterator[bytes]:
    yield code.co_code + repr(code.co_names).encode()
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _describe_code(constant, scope, seen)
        else:
            yield repr(constant).encode()
    used = [scope[name] for name in code.co_names if name in scope]
    for value in used:
        if isinstance(value, ModuleType) and value.__name__.startswith("puzzlebase."):
            for name in code.co_names:
                yield from _describe(getattr(value, name, None), seen)
        yield from _describe(value, seen)


def _describe(value: Any, seen: set[int]) -> Iterator[bytes]:
    """Bytes that change whenever the value does, or any function or constant that it uses."""
    value = getattr(value, "__wrapped__", value)
    if isinstance(value, FunctionType) and id(value) not in seen:
        seen.add(id(value))
        yield from _describe_code(value.__code__, value.__globals__, seen)
        enclosed = tuple(cell.cell_contents for cell in value.__closure__ or ())
        yield from _describe((value.__defaults__, enclosed), seen)
    elif isinstance(value, type) and issubclass(value, Enum):
        yield repr(list(value)).encode()
    elif isinstance(value, type) and issubclass(value, tuple):
        yield repr(getattr(value, "_fields", ())).encode()
        for version in VERSIONS.get(value, {}).values():
            yield from _describe(version, seen)
    elif isinstance(value, tuple):
        for item in (type(value), *value):
            yield from _describe(item, seen)
    elif isinstance(value, np.ndarray):
        yield f"{value.dtype}{value.shape}".encode() + value.tobytes()
    elif isinstance(value, int | float | str | bytes | np.generic):
        yield f"{value!r},".encode()


def _tuple_classes(argument_types: Any) -> Iterator[type]:
    """The classes of the NamedTuples among some of Numba's types, and of those inside them."""
    for argument in argument_types:
        if hasattr(argument, "instance_class"):
            yield argument.instance_class
        yield from _tuple_classes(getattr(argument, "types", ()))


@cache  # once is enough
def warn_uncached() -> None:
    """Say why this run is slow, as every later one will be."""
    message = (
        "compiled code can't be saved, so every run spends seconds compiling it; "
        "set NUMBA_CACHE_DIR to a folder that can be written"
    )
    with suppress(RuntimeWarning):  # a program that makes errors of warnings still gets its answer
        warnings.warn(message, RuntimeWarning, stacklevel=1)


class NoCache(NullCache):  # type: ignore[misc]
    """Stands in for a kernel's cache where no folder is writable."""

    def load_overload(self, signature: Any, context: Any) -> None:
        warn_uncached()


class KernelCache(FunctionCache):  # type: ignore[misc]
    """One kernel's cache. It costs only compile time when it is damaged or can't be written."""

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        used = (self._py_func, *_tuple_classes(signature))
        return super()._index_key(signature, codegen), zlib.crc32(b"".join(_describe(used, set())))

    def load_overload(self, signature: Any, context: Any) -> Any:
        """The compiled kernel, or None.

        Numba's own method first sets up its whole compiler, which takes a third of a short command.
        Compiled code needs only the runtime.
        """
        rtsys.initialize(context)
        try:
            return self._load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        try:
            super().save_overload(signature, compiled)
        except Exception:  # saving first unpickles the index, which can raise anything
            warn_uncached()
