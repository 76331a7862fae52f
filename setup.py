"""Describes the one extension. Everything else is in pyproject.toml."""

import os
import sys
import sysconfig
from glob import glob

from setuptools import Extension, setup

KERNELS = "src/hanoi_fast/_kernels"
# Free-threaded CPython has no stable ABI.
abi3 = sys.implementation.name == "cpython" and not sysconfig.get_config_var("Py_GIL_DISABLED")
msvc = sysconfig.get_platform().startswith("win")

extension = Extension(
    "hanoi_fast._kernels.compiled",
    # Not through cythonize(), which would drop `optional`.
    sources=[f"{KERNELS}/compiled.pyx"],
    depends=sorted(glob(f"{KERNELS}/*.h") + glob(f"{KERNELS}/*.pxi")),
    include_dirs=[KERNELS],
    define_macros=[("Py_LIMITED_API", "0x030B0000")] if abi3 else [],
    py_limited_api=abi3,
    extra_compile_args=[] if msvc else ["-O3", "-g0"],
    # A user with no compiler gets the fallback. A release must never ship it by accident.
    optional=os.environ.get("CIBUILDWHEEL") != "1",
)

setup(
    # With no extension, the wheel is tagged py3-none-any.
    ext_modules=[] if os.environ.get("HANOI_FAST_PURE_WHEEL") == "1" else [extension],
    options={"bdist_wheel": {"py_limited_api": "cp311"}} if abi3 else {},
)
