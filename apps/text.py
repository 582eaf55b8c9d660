"""Showing text that may hold users' names, which must stay text."""


def printable(text: str) -> str:
    """Control characters spelt out, so that a name cannot take over a terminal or a page."""
    if text.isprintable():  # the window asks of every label in every frame
        return text
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)


def one_line(text: str) -> str:
    return printable(text).replace("\n", r"\n")
