"""Other people's bots: Python classes, and programs in any language."""
