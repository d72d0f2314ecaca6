from ._kernel.budget cimport meter_for  # no-cython-lint
