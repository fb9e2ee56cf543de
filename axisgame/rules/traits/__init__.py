"""What the traits do that are no part of the engine: a module for each."""
