"""Battle odds on screen."""
