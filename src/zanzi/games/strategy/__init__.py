"""What choices are worth, worked out by dynamic programming."""
