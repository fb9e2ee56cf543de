"""What can be played in a rule file, but is unlikely to be what its author meant."""
