"""Between the player and the fight: running it, and turning clicks into actions."""
