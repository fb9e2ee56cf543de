"""The start screen: continue, new and load."""
