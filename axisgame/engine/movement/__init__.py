"""Combat and non-combat movement, by land, sea and air."""
