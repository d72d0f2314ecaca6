"""`dealwise odds`."""

from typing import Any

from service.cli.klondike.games import ask, game_command
from solver.klondike.odds import Odds, OddsRequest
from solver.klondike.verdict import Verdict


@game_command(OddsRequest)
def odds(**values: Any) -> None:
    ask(OddsRequest, _show_odds, _summarise_odds, tries_both_draws=True, **values)


def _show_odds(odds: Odds) -> None:
    from service.cli.klondike import table  # Slow to import.

    table.show_game(odds.game, odds.deal)
    if odds.verdict is Verdict.UNKNOWN and odds.winnable_share is not None:
        table.show_headline(f"{_summarise_odds(odds)}.", odds.reason)
    else:
        table.show_verdict(odds.verdict, odds.rules, odds.reason)


def _summarise_odds(odds: Odds) -> str:
    return f"At draw {odds.rules.draw}: {odds.summary}"
