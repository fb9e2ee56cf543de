"""Windows that open over the map."""
