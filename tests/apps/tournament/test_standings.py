import re

from msgspec.structs import replace

from gloam.apps.cli.standings import print_summary
from gloam.apps.tournament.summarising import summary_of
from gloam.apps.tournament.summary import Forfeit
from support.players import plan_for, scripted

PLAN = plan_for(2, 10)
SWEPT = summary_of(PLAN, scripted(PLAN, [1] * 20))


def test_two_agents_are_told_the_lead_of_the_first(capsys):
    print_summary(SWEPT)
    text, (first, second) = capsys.readouterr().out, map(re.escape, PLAN.labels)
    assert re.search(rf"{second} +\+264 +\+\d+\.\.\+\d+ +100\.0% .* 20 +0 +0\n", text)
    assert re.search(rf"{first} against {second}: -529 Elo \(95%: -\d+\.\.-\d+\)", text)


def test_no_forfeit_goes_unmentioned(capsys):
    forfeits = tuple(Forfeit(f"bot {n}", "slept", 2, n, "") for n in range(23))
    print_summary(replace(SWEPT, forfeits=forfeits))
    text = capsys.readouterr().out
    assert "bot 19 forfeited 2: it slept" in text
    assert "Forfeits for other reasons: 6." in text
