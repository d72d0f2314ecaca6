"""Benchmarks. Run each as `python -m bench.NAME`; docs/figures/ has their results."""
