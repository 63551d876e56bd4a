"""Keep the kernel as machine code, and load it with llvmlite, which starts far sooner than numba."""

import ctypes
import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import llvmlite
import llvmlite.binding as llvm
import platformdirs

ENTRY = "gridcoach_play"
_DIGEST_BYTES = hashlib.sha256().digest_size

llvm.initialize_native_target()
llvm.initialize_native_asmprinter()
_PROCESSOR = llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


def stored() -> bytes | None:
    """Damaged code would crash the process, so a file starts with the digest of the rest."""
    with suppress(OSError):
        data = _path().read_bytes()
        if hashlib.sha256(code := data[_DIGEST_BYTES:]).digest() == data[:_DIGEST_BYTES]:
            return code
    return None


def made(assembly: str, entry: str) -> bytes:
    """The code for a module of LLVM's. It is stored, if that can be done and another process could run it."""
    # Linking leaves out the parts of numba's runtime that nothing calls.
    (module := llvm.parse_assembly("")).link_in(llvm.parse_assembly(assembly))
    module.get_function(entry).name = ENTRY
    code: bytes = _machine().emit_object(module)
    # Only a process that has loaded numba has numba's helpers.
    if all(each.name.startswith("llvm.") for each in module.functions if each.is_declaration):
        with suppress(OSError):
            (path := _path()).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(hashlib.sha256(code).digest() + code)
    return code


def loaded(code: bytes) -> Callable[..., int]:
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    function: Any = ctypes.CFUNCTYPE(ctypes.c_int32)(engine.get_function_address(ENTRY))
    function.engine = engine  # The code goes when its engine does.
    return function  # type: ignore[no-any-return]


def _machine() -> Any:
    name, features = _PROCESSOR
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(name, features, opt=3, codemodel="jitdefault", jit=True)


def _path() -> Path:
    """Its name changes with all that the code depends on."""
    digest = hashlib.sha256(repr((llvmlite.__version__, llvm.get_process_triple(), _PROCESSOR)).encode())
    for source in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(source.read_bytes())
    return platformdirs.user_cache_path("gridcoach", appauthor=False) / f"shark-{digest.hexdigest()[:32]}"
