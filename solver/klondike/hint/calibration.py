"""Turns the careful player's results into figures for a player who follows the hints.

The hints weigh every play by sampling, so they do better than the careful player whose games they
sample. The more cards are unseen, the more they gain. A curve for each family of rules makes up for
that, and `python -m bench.calibration` fits it to whole games.
"""

from math import exp, log, sqrt
from typing import NamedTuple

from solver.cards import PACK
from solver.klondike._engine.rollout.weights import Family, family_of
from solver.klondike.game import Game
from solver.klondike.hint.adviser import Rating
from solver.klondike.hint.result import Aim, Prospects
from solver.klondike.hint.sampling import Trial
from solver.klondike.unseen.layouts import Layouts
from solver.statistics import Interval, Mean, wilson_interval

_DEALT_FACE_DOWN = 21


class Curve(NamedTuple):
    """A correction to the log-odds of a share, which leaves 0 and 1 as they are."""

    lift: float
    tilt: float

    def apply(self, share: float, unseen: float) -> float:
        """Correct a share, by as much of the curve as `share_unseen` says."""
        if not 0 < share < 1:
            return float(share >= 1)
        odds = log(share / (1 - share))
        odds += (self.lift + self.tilt * odds) * unseen
        return 1 / (1 + exp(-odds))


CURVES = {
    (Family.ANY_CARD, False): Curve(lift=0.1, tilt=-0.01),
    (Family.ENDLESS_PASSES, False): Curve(lift=0.42, tilt=0.01),
    (Family.FEW_PASSES, False): Curve(lift=0.73, tilt=-0.04),
    (Family.FEW_PASSES, True): Curve(lift=0.52, tilt=-0.04),
    (Family.FEW_PASSES_CARDS, False): Curve(lift=0.37, tilt=0.02),
    (Family.FEW_PASSES_CARDS, True): Curve(lift=0.2, tilt=-0.04),
}


def curve_key(game: Game, aim: Aim) -> tuple[Family, bool]:
    """The rules' family, and whether they allow only one pass, which leaves less to gain."""
    return family_of(game, aim is Aim.CARDS), game.rules.passes == 1


def estimate(game: Game, aim: Aim, advice: Trial, other: Rating | None = None) -> Prospects:
    """The prospects after the advice or, if it is given, after another play."""
    own, worth = other or Rating(advice, 1)
    unseen, home = share_unseen(game), sum(game.position.foundations)

    def chance(share: float) -> float:
        return CURVES[curve_key(game, Aim.WIN)].apply(share, unseen)

    def cards(mean: float) -> float:
        """The curve applies to the share of the other cards that go home."""
        out = len(PACK) - home
        gained = CURVES[curve_key(game, Aim.CARDS)].apply((mean - home) / out, unseen)
        return min(mean, home) + out * gained

    share = own.wins / own.games if aim is Aim.CARDS else min(_win_share(advice) * worth, 1)
    low, high = wilson_interval(share * own.games, own.games)
    prospects = Prospects(None, chance(share), Interval(chance(low), chance(high)), own.games)
    if aim is Aim.WIN:
        return prospects
    mean = advice.cards / advice.games * worth
    measured = Mean(own.cards, own.squares, own.games, len(PACK))
    low, high = (max(mean + end - measured.value, 0) for end in measured.interval)
    return prospects._replace(
        expected_cards=cards(mean), cards_interval=Interval(cards(low), cards(high))
    )


def share_unseen(game: Game) -> float:
    """How much is left to find out, from 0 to 1."""
    return min(len(Layouts(game).cards) / _DEALT_FACE_DOWN, 1)


def _win_share(trial: Trial) -> float:
    """Blend the share of wins with the score, which holds less luck. It is 0 if none was won."""
    share = trial.wins / trial.games
    wins, losses = sqrt(share * trial.score), sqrt((1 - share) * (1 - trial.score))
    return wins / (wins + losses) if wins else 0
