"""Slow work done away from the keys: computer players, their advice, and odds."""
