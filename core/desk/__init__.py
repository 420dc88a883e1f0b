"""Saved notices, their versions, typed counts and closure."""
