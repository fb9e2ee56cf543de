"""Frozen values of the war: board, units, state, actions."""
