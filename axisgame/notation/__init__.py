"""Orders and scenarios: text in, text out."""
