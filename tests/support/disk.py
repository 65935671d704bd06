"""Makes the system calls under SQLite fail, through a hook that its Unix layer offers."""

import _sqlite3
import ctypes
import os
from contextlib import contextmanager
from ctypes import c_char_p, c_int, c_int64, c_size_t, c_ssize_t, c_void_p
from pathlib import Path

import pytest

_SET = ctypes.CFUNCTYPE(c_int, c_void_p, c_char_p, c_void_p)
_GET = ctypes.CFUNCTYPE(c_void_p, c_void_p, c_char_p)
_TRANSFER = ctypes.CFUNCTYPE(c_ssize_t, c_int, c_void_p, c_size_t, c_int64, use_errno=True)
_WRITE = ctypes.CFUNCTYPE(c_ssize_t, c_int, c_void_p, c_size_t, use_errno=True)
_OPEN = ctypes.CFUNCTYPE(c_int, c_char_p, c_int, c_int, use_errno=True)
_CALLS = {
    "write": {"write": _WRITE, "pwrite": _TRANSFER, "pwrite64": _TRANSFER},
    "read": {"pread": _TRANSFER, "pread64": _TRANSFER},
    "open": {"open": _OPEN},
}
_hooks = []  # another thread may still be inside one


class _Vfs(ctypes.Structure):
    _fields_ = [
        ("sizes", c_int * 3),
        ("others", c_void_p * 16),
        ("set_call", _SET),
        ("get_call", _GET),
    ]


def _vfs():
    try:
        find = ctypes.CDLL(getattr(_sqlite3, "__file__", None)).sqlite3_vfs_find
    except AttributeError:
        find = None
    if not (find and Path("/proc/self/fd").exists()):
        leave = pytest.fail if os.environ.get("ZANZI_REQUIRE_TOOLS") == "1" else pytest.skip
        leave("needs Linux, and a Python whose SQLite is a shared library")
    find.restype = ctypes.POINTER(_Vfs)
    return find(None)


@contextmanager
def failing(folder, number, *operations, after=0):
    """Those operations on files in `folder` give that errno, once `after` of them have worked."""
    vfs, allowed, names = _vfs(), [after], []

    def hook(real):
        def call(first, *rest):
            if isinstance(first, bytes):
                file = os.fsdecode(first) if rest[0] & (os.O_RDWR | os.O_CREAT) else ""
            else:
                file = str(Path(f"/proc/self/fd/{first}").readlink())
            if file.startswith(str(folder)):
                allowed[0] -= 1
                if allowed[0] < 0:
                    ctypes.set_errno(number)
                    return -1
            return real(first, *rest)

        return call

    for operation in operations:
        for name, shape in _CALLS[operation].items():
            if real := vfs.contents.get_call(vfs, name.encode()):
                _hooks.append(shape(hook(shape(real))))
                vfs.contents.set_call(vfs, name.encode(), ctypes.cast(_hooks[-1], c_void_p))
                names.append((name.encode(), real))
    try:
        yield
    finally:
        for name, real in names:
            vfs.contents.set_call(vfs, name, real)
