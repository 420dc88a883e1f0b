"""Which models the data supports; fitting, comparing and publishing them."""
