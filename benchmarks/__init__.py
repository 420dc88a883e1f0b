"""Scripts that reproduce the tables of docs/benchmarks.md."""
