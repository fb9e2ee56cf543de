"""House rules on screen: choosing them, and their demonstrations."""
