"""The Draft page's desk: what the notice says, what is wrong with it, and how to improve it."""
