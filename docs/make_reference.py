"""Writes reference.md from the shipped data. A test fails when the two differ."""

from pathlib import Path

from gloam.apps.catalogue import LISTINGS

PAGE = Path(__file__).with_name("reference.md")
INTRO = """# Reference

All that ships with Gloam, as `gloam list` prints it. `make reference` writes this page from the
data. P is the Potency of whoever applied a status. [The rules](rules.md) explain the terms.
"""


def table_row(cells: tuple[str, ...]) -> str:
    return f"| {' | '.join(cell.replace('|', r'&#124;') for cell in cells)} |\n"


def reference() -> str:
    page = INTRO
    for name, listing in LISTINGS.items():
        columns, rows = listing()
        page += f"\n## {name.capitalize()}\n\n{table_row(columns)}{'|---' * len(columns)}|\n"
        for row in rows:
            styles = {columns[0]: "`{}`", "symbol": "`{}`", "rule": "**{}**"}
            cells = zip(columns, row, strict=True)
            page += table_row(tuple(c and styles.get(head, "{}").format(c) for head, c in cells))
    return page


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
