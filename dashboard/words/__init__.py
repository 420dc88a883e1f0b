"""Results in plain words, in either language, for pages and exports alike."""
