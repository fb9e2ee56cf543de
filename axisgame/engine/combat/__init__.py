"""Battles, AA fire, raids and rockets."""
