"""A rule's demonstration: both boards, its captions, and trying other values."""
