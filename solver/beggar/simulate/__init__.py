"""How long one deck lasts, and who wins it."""

from dataclasses import dataclass
from typing import Annotated

from solver.beggar.hands import Hands
from solver.beggar.requests import DeckInput
from solver.beggar.simulate.playing import MAX_TRACE_TRICKS, as_decimal, follow, trace_of
from solver.beggar.simulate.rarity import rarity_of
from solver.beggar.simulate.result import Simulation, Sizes
from solver.budget import Budget
from solver.checks import checked
from solver.fields import Input
from solver.requests import LIMITS, Context, Request, TimeLimit

__all__ = ["SimulateRequest", "Simulation", "simulate"]

_MAX_STOP = 10**18


@dataclass(frozen=True, kw_only=True)
class SimulateRequest(Request[Simulation]):
    """Play a deck of Beggar-My-Neighbour out.

    It is played to its end, to a cycle, or to the earlier of the stops that are given.
    """

    hands: Annotated[Hands, Input(read_from=DeckInput)]
    stop_after_cards: Annotated[
        int | None,
        Input(
            "Stop once this many cards are laid. Whoever holds more wins.", low=0, high=_MAX_STOP
        ),
    ] = None
    stop_after_minutes: Annotated[
        float | None, Input("Stop after this long, at `seconds_per_card`.", low=0, high=_MAX_STOP)
    ] = None
    seconds_per_card: Annotated[float, Input("The players' pace.", above=0, high=86_400)] = 1.0
    trace: Annotated[bool, Input(f"List the first {MAX_TRACE_TRICKS:,} tricks.")] = False
    limits: Annotated[TimeLimit, LIMITS]

    def run(self, context: Context) -> Simulation:
        return simulate(
            self.hands,
            stop_after_cards=self.stop_after_cards,
            stop_after_minutes=self.stop_after_minutes,
            seconds_per_card=self.seconds_per_card,
            trace=self.trace,
            budget=context.budget(self.limits.seconds),
        )


def simulate(
    hands: Hands,
    *,
    stop_after_cards: int | None = None,
    stop_after_minutes: float | None = None,
    seconds_per_card: float = SimulateRequest.seconds_per_card,
    trace: bool = False,
    budget: Budget | None = None,
) -> Simulation:
    """Play to the end, to the first repeat or, if any is given, to the earlier of the stops.

    An endless game with a stop is `stopped` there, however many times it has gone round.
    Raises InputError for a stop or a pace that is out of range.
    """
    cards = checked(SimulateRequest, "stop_after_cards", stop_after_cards)
    minutes = checked(SimulateRequest, "stop_after_minutes", stop_after_minutes)
    pace = as_decimal(checked(SimulateRequest, "seconds_per_card", seconds_per_card))
    stops = [cards, None if minutes is None else 60 * as_decimal(minutes) // pace]
    stop = min((each for each in stops if each is not None), default=None)
    ending = follow(hands, stop, budget or Budget())
    has_duration = ending.outcome in ("finished", "stopped")
    return Simulation(
        outcome=ending.outcome,
        winner=ending.winner,
        cards=ending.length.cards,
        tricks=ending.length.tricks,
        loop=ending.loop,
        duration_seconds=float(ending.length.cards * pace) if has_duration else None,
        seconds_per_card=float(pace),
        stop_after_cards=cards,
        stop_after_minutes=minutes,
        rarity=rarity_of(hands, ending.outcome, ending.length.cards),
        hands=hands,
        final_sizes=Sizes(*ending.game.sizes),
        trace=trace_of(hands, ending.length) if trace else None,
    )
