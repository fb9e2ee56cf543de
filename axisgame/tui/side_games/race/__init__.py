"""The bomb race on screen."""
