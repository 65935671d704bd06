"""The parts of `benchmarks/table.py`."""
