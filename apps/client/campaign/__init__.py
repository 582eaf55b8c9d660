"""A run through a campaign, page by page."""

from .screen import CampaignScreen

__all__ = ["CampaignScreen"]
