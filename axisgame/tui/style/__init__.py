"""The colours and styles that all screens share."""
