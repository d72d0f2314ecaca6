"""Compiles every Cython module under solver/. The rest of the metadata is in pyproject.toml."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# DEALWISE_CHECKED=1 builds with bounds checks and the address and undefined-behaviour sanitizers.
CHECKED = os.environ.get("DEALWISE_CHECKED") == "1"
# It leaves out the optimiser, so that it compiles quickly enough for CI.
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


def extension(source: Path) -> Extension:
    """`_name.pyx` is linked with any `name_*.c` beside it."""
    c_files = sorted(source.parent.glob(f"{source.stem.lstrip('_')}_*.c"))
    return Extension(
        ".".join(source.with_suffix("").parts),
        [path.as_posix() for path in (source, *c_files)],
        include_dirs=[source.parent.as_posix()],
        depends=[header.as_posix() for header in sorted(source.parent.glob("*.h"))],
        extra_compile_args=["-O0", "-g1", "-fno-wrapv", *SANITIZERS] if CHECKED else ["-O3", "-g0"],
        extra_link_args=SANITIZERS if CHECKED else [],
    )


setup(
    options={"build_ext": {"parallel": os.cpu_count() or 1}},
    ext_modules=cythonize(
        [extension(source) for source in sorted(Path("solver").rglob("*.pyx"))],
        build_dir="build/checked" if CHECKED else "build/cython",
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
        },
    ),
)
