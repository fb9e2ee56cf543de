"""What the screens of the side games share."""
