"""The turn and Classic's rules."""
