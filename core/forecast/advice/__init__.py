"""How to improve a draft: edits, the hour, and whether one draft really beats another."""
