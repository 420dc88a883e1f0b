"""The text encoder, CasMS, GATNE and the boosted trees."""
