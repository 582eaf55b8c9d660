"""What the window can show. Each screen lays out the board and panels, and takes the input."""
