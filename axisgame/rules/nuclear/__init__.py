"""The Nuclear Research chart."""
