"""How kernels are compiled, and the few machine instructions that they need.

This and `kernel_cache` use private parts of Numba, so pyproject.toml allows only tested versions.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias, TypeVar, cast

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher
from numba.extending import intrinsic, overload, register_jitable

from .budget import off_the_clock
from .kernel_cache import VERSIONS, KernelCache, NoCache

#: A 64-bit integer inside a kernel; outside one, a NumPy scalar or array of them.
Word: TypeAlias = Any
Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing, so they can do without Numba's reference counting.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


@contextmanager
def _compiling() -> Iterator[None]:
    """Stop the question's clock, and override `NUMBA_DISABLE_JIT` meanwhile.

    People set that to debug their own code. Ours needs machine instructions, and can't run without.
    """
    with off_the_clock(), global_compiler_lock:
        was_disabled = numba.config.DISABLE_JIT
        numba.config.DISABLE_JIT = False
        try:
            yield
        finally:
            numba.config.DISABLE_JIT = was_disabled


def kernel(function: Function) -> Function:
    """Compile a function on first use. It runs without the interpreter lock."""
    options = {"nopython": True, "nogil": True, **_OPTIONS}
    compiled = CPUDispatcher(function, locals={}, targetoptions=options)  # as `numba.njit` makes
    compiled._compile_for_args = _compiling()(compiled._compile_for_args)
    try:
        compiled._cache = KernelCache(function)
    except RuntimeError:  # no folder is writable
        compiled._cache = NoCache()
    return cast(Function, compiled)


def step(function: Function) -> Function:
    """Mark a small function that kernels inline. Outside them it stays plain Python."""
    return cast(Function, register_jitable(forceinline=True, **_OPTIONS)(function))


def generic_step(function: Function) -> Function:
    """Declare a step whose body is chosen, at compile time, by the class of its first argument.

    That argument is a NamedTuple which the kernel takes. `version_of` gives the bodies.
    """

    def choose(first: Any, *others: Any) -> Any:
        return VERSIONS[first.instance_class][function]

    overload(function, jit_options={"forceinline": True, **_OPTIONS}, strict=False)(choose)
    return function


def version_of(generic: Callable[..., Any], kind: type) -> Callable[[Function], Function]:
    """Mark a function as the body of a generic step for one class of NamedTuple."""

    def register(function: Function) -> Function:
        VERSIONS.setdefault(kind, {})[generic] = function
        return function

    return register


def _instruction(typer: Callable[..., Any]) -> Callable[..., Any]:
    return cast(Callable[..., Any], intrinsic(typer))


@_instruction
def count_ones(typing: Any, value: Any) -> Any:
    """The number of set bits in a 64-bit integer."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return numba.int64(value), emit


@_instruction
def prefetch(typing: Any, array: Any, index: Any) -> Any:
    """Start loading `array[index]` into the processor's cache, without waiting for it."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        call = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(call, [address, *map(cgutils.int32_t, (0, 3, 1))])
        return context.get_dummy_value()

    return numba.void(array, index), emit


@_instruction
def is_raised(typing: Any, flag: Any) -> Any:
    """Whether another thread has set the first byte of `flag`. The load is never optimised away."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(flag)(context, builder, arguments[0]).data
        return cgutils.is_not_null(builder, builder.load_atomic(data, "monotonic", 1))

    return numba.boolean(flag), emit
