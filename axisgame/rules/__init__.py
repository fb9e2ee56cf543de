"""The rules as data, and the house rules."""
