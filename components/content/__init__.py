"""The shapes of the data files under `assets/`, and of the ones that users write."""
