"""A run of fights: a frozen record, and pure functions from one run to the next."""
