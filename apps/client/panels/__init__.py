"""The frame around the board."""
