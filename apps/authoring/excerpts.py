"""Shipped content as a user would write it."""

import re

from ...engine import UnknownNameError
from ...engine.content import SECTIONS, scenario_names
from ...engine.content.files import canonical, read_text
from ...engine.content.library import shipped_entries
from ...engine.content.scenarios import locate_scenario
from ...engine.errors import unknown


def excerpt(section: str, name: str) -> str:
    """The TOML of a scenario or a ruleset, or of an entry under its `[define.…]` heading."""
    section, name = canonical(section), canonical(name)
    if section not in (sections := ["scenarios", *SECTIONS]):
        raise UnknownNameError(unknown("section", section, sections))
    names = scenario_names() if section == "scenarios" else shipped_entries(SECTIONS[section])
    if name not in names:
        raise UnknownNameError(unknown(f"name among the {section}", name, names))
    if section == "scenarios":
        return read_text(locate_scenario(name))
    text = shipped_entries(SECTIONS[section])[name].text
    text = re.sub(r"(?m)(^#.*\n|^\n)+\Z", "", text)  # closing comments belong to the next entry
    return re.sub(rf"(?m)^(\[+)(?={name}[].])", rf"\1define.{section}.", text)
