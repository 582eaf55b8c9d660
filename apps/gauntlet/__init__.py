"""A run through a campaign, such as the gauntlet: a frozen record, and pure functions on it."""
