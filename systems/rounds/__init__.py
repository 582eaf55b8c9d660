"""Set-up, and the start and end phases of each round (RND)."""
