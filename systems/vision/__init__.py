"""Light and sight (LIT), and what each side learns by them."""

from .fov import field_of_view

__all__ = ["field_of_view"]
