"""What any game here runs on. Knows no map or power."""
