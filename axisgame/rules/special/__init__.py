"""Classic Axis & Allies: Special Rules."""
