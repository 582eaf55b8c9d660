"""The manual cannot drift from the code, the data or the tests."""

import doctest
import importlib
import re
import runpy

import pytest

from gloam.apps.authoring.checking import check_file
from gloam.engine import Encounter
from support.helpers import OUTSIDE_DATA, ROOT, needs_outside_data, python
from support.manual import PAGES, blocks

RULE_ID = r"[A-Z]{3}-\d+"


def rules_in(*paths):
    return {
        i for path in paths for i in re.findall(rf"\*\*({RULE_ID})\*\*", path.read_text("utf-8"))
    }


def manual():
    return rules_in(ROOT / "docs/rules.md", ROOT / "docs/reference.md")


def test_every_rule_in_the_manual_has_a_test_and_every_test_a_rule():
    tests = "".join(path.read_text("utf-8") for path in (ROOT / "tests").rglob("test_*.py"))
    marks = " ".join(re.findall(r"pytest\.mark\.rule\((.*?)\)", tests, re.DOTALL))
    assert len(manual()) > 100
    assert set(re.findall(RULE_ID, marks)) == manual()


@needs_outside_data
def test_the_manual_has_every_rule_of_the_rulebook():
    assert manual() >= rules_in(OUTSIDE_DATA.parent / "rules.md")


def test_the_reference_is_what_the_data_gives():
    written = runpy.run_path(str(ROOT / "docs/make_reference.py"))["reference"]()
    assert (ROOT / "docs/reference.md").read_text("utf-8") == written, "run `make reference`"


def test_the_api_reference_is_what_the_source_gives():
    written = runpy.run_path(str(ROOT / "docs/make_api.py"))["reference"]()
    assert (ROOT / "docs/api.md").read_text("utf-8") == written, "run `make reference`"


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python_examples_run(page, tmp_path):
    (tmp_path / "example.py").write_text("\n".join(blocks(page, "python")), "utf-8")
    run = python("example.py", cwd=tmp_path)
    assert run.returncode == 0, run.stderr


def test_example_scenarios_load(monkeypatch):
    monkeypatch.chdir(ROOT)  # a scenario may name an example map
    scenarios = [text for page in PAGES for text in blocks(page, "toml") if "map =" in text]
    assert scenarios
    for text in scenarios:
        assert len(Encounter.from_toml(text, 1).sides) > 1


def test_example_campaigns_are_sound(tmp_path):
    (text,) = [text for page in PAGES for text in blocks(page, "toml") if "[[stages]]" in text]
    (tmp_path / "campaign.toml").write_text(text, "utf-8")
    assert check_file(str(tmp_path)).kind == "campaign"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target


def test_docstring_examples_hold():
    sources = [p for layer in ("systems", "engine") for p in (ROOT / layer).rglob("*.py")]
    examples = [path for path in sources if ">>>" in path.read_text("utf-8")]
    assert examples
    for path in examples:
        name = ".".join(("gloam", *path.relative_to(ROOT).with_suffix("").parts))
        assert doctest.testmod(importlib.import_module(name)).failed == 0
