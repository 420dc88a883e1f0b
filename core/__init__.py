"""Everything that does not draw: reading notices, storing data, models and forecasts."""
