"""The air battle on screen."""
