"""Build the Cython kernels; everything else is in pyproject.toml."""

import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# No fused multiply-add, so that scores are the same on every processor.
FLAGS = [] if sys.platform == "win32" else ["-O3", "-g0", "-ffp-contract=off"]
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "initializedcheck": False,
    "auto_pickle": False,
}

extensions = [
    Extension(f"zhlm._core.{source.stem}", [source.as_posix()], extra_compile_args=FLAGS)
    for source in sorted(Path("zhlm/_core").glob("*.pyx"))
]
setup(ext_modules=cythonize(extensions, build_dir="build/cython", compiler_directives=DIRECTIVES))
