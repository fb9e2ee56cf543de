"""A sheet to print, from which a table can play its house rules on the cardboard game."""
