"""Run each as `python -m benchmarks.NAME [--quick]`. Each prints a baseline from the same run."""
