"""House rules on screen: choosing them."""
