"""CasMS: a post's repost curve from its text, its author's audience and the reposts seen so far."""
