"""The likely remedy for a mistake in TOML."""

import re

# Each row: a pattern for tomllib's message, one for the text at the error's column, and the remedy.
_SYNTAX = (
    ("Invalid", r"[\u2018-\u201f]", 'use plain quotes, "like these", not curly ones'),
    ("", "\r", "its lines end in a bare carriage return; save it with LF or CRLF line endings"),
    ("", "\xa0", "there is a non-breaking space; type a plain one"),
    ("Invalid statement", "```", "take out the ``` lines around the text"),
    ("Invalid statement|Expected newline", "//|;|--", "a comment starts with #"),
    ("Invalid value", r"\(", "a cell or a list goes in square brackets, as in [1, 2]"),
    ("Invalid value", r"(True|False|TRUE|FALSE|[Yy]es|[Nn]o)\b", "write true or false"),
    ("Invalid value", r"[^\W\d]", 'text goes in quotes, as in "dim"'),
    ("Expected newline|Unclosed", r"[dD]\d", 'dice go in quotes, as in "2d6+3"'),
    ("Expected newline|Unclosed", r"(ft|feet)\b|'(?!\w)", "write a number of cells, each 5 feet"),
    ("Expected newline", r"[(/%]", "write just one whole number, or put text in quotes"),
    ("Illegal character '.n'", "", 'a quote is left open; text of several lines goes in """'),
    ("Invalid initial", r"\s*(#|$)", "a { … } table must stay on one line"),
    ("Invalid initial", r"}", "a { … } table cannot end with a comma"),
    ("Unclosed", "", "a comma or a closing bracket is missing"),
    ("Expected '='", ":", "write key = value"),
    ("Expected '='", r"[\w ]+=", "a key has no spaces, as in round_limit"),
    ("Expected ']'", r"\w", "a name in a heading takes hyphens in place of spaces"),
    ("Unescaped|Invalid hex", "", "write / in a path, in place of a backslash"),
    ("Cannot overwrite", "", "the key is given twice"),
    ("Cannot declare", "", "the heading is given twice, or its table was written above"),
    ("Cannot mutate", "", "the list or table was closed above; put this inside its brackets"),
)
# These sections are also keys of a scenario, so a heading that lacks `define.` clashes with them.
_UNDEFINED = r"(?m)^[ \t]*\[((creatures|lights|traps|weather)\.(?!classes|statuses)[^]\n]{1,255})\]"


def syntax_fault(message: str, text: str) -> tuple[str, int]:
    """An explanation of a tomllib error, and the error's line, or 0 if that is unknown."""
    if not (at := re.search(r" \(at line (\d+), column (\d+)\)$", message)):
        return f"not valid TOML: {message}", 0
    said, line, column = message[: at.start()], int(at[1]), int(at[2])
    row = text.split("\n")[line - 1]
    for heading in re.finditer(_UNDEFINED, text) if said.startswith("Cannot") else ():
        if row.lstrip("[ \t").startswith(heading[2]):
            return add_define(heading[1]), text.count("\n", 0, heading.start()) + 1
    rest = row[column - 1 :]
    hints = [
        hint for start, seen, hint in _SYNTAX if re.match(start, said) and re.match(seen, rest)
    ]
    return f"not valid TOML at column {column}: {(*hints, said)[0]}", line


def add_define(heading: str) -> str:
    return f"add `define.`: your own content goes under [define.{heading}]"
