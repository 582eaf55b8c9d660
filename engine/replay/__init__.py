"""Replays: recording a fight, the file, and watching it again."""
