"""The air battle: fighters against a bomber formation, on hexes."""
