"""Drawing a scene. Nothing here knows of an encounter or a view, so it can leak nothing."""
