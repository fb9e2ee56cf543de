"""The balance report, on screen."""
