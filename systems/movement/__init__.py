"""Movement (MOV): distances, terrain, paths, and moving by one's own will or against it."""
