"""`dealwise review`."""

from typing import Any

from service.cli.klondike.games import ask, game_command
from solver.klondike.review import Review, ReviewRequest


@game_command(ReviewRequest)
def review(**values: Any) -> None:
    ask(ReviewRequest, _show_review, _summarise_review, **values)


def _show_review(review: Review) -> None:
    from service.cli.klondike import table  # Slow to import.

    table.show_game(review.game, review.deal)
    table.show_verdict(review.last_verdict, review.rules, review.reason)


def _summarise_review(review: Review) -> str:
    return f"At draw {review.rules.draw}: {review.reason}"
