"""What games share: the words of orders, paths, and lines of sight."""
