"""What games of tricks share: following suit, taking tricks, speaking of them, and guessing the other hands."""
