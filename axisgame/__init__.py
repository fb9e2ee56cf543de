"""Axis & Allies Classic as a hot-seat game in the terminal."""
