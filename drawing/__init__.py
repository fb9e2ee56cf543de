"""Draws a board from a short plan. It is no part of the installed game: see docs/drawing.md."""
