"""The forecast that people see: curve, range, explanation, advice and audience."""
