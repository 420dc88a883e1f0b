"""What the models see of a post: the paper's Table 1 and the account's history."""
