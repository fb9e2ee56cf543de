"""The open game as the screens hold it: playing it, saving it, and opening another."""
