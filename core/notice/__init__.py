"""Text to facts with spans; checks; masking."""
