"""Statuses (STA, CND, DEB, HRM, SUP). Each is declared in `assets/statuses/`."""
