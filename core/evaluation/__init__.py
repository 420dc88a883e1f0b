"""Metrics, baselines and rankings."""
