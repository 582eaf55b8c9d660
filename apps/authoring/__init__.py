"""Tools for those who write content: checking it, starting it, and schemas for their editors."""
