"""GATNE beside the baselines of its papers. These need `pip install -e '.[benchmarks]'`."""
