"""Battle odds: exact where the battle can be modelled, otherwise sampled through the engine."""
