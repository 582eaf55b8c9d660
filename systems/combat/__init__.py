"""Hitting (HIT), and health and damage (DMG)."""
