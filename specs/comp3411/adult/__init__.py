"""Q1.2: a decision tree for the Adult census data."""
