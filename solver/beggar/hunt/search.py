"""Looks for long games, in chunks that may run anywhere and in any order.

Changing a long game's deal gives an ordinary game. What works is to take a long game and find a
deal that leads into it, by playing backwards.
"""

from typing import TypedDict

from solver.beggar._engine.kernel import BLOCK_GAMES, NO_LIMIT, Game, deals_before
from solver.beggar.finds import (
    Finds,
    best_finds,
    cards_to_rank,
    merge_finds,
    play_out,
    played_blocks,
)
from solver.beggar.hands import Hands, Pack
from solver.budget import StopFlag

CHUNK_GAMES = 128 * BLOCK_GAMES

# One game in 8,000 is this long. Playing shorter ones backwards costs more than it finds.
_PROMISING_CARDS = {Pack.STANDARD: 1_900, Pack.ITALIAN: 1_450}
# Playing on a little first finds the deals that join a game just after its start.
_TRICKS_AHEAD = 8
_MOST_POSITIONS = 1_000_000


class HuntTally(TypedDict):
    """Plain JSON."""

    games: int
    played_backwards: int
    finds: Finds
    from_start: Finds
    end: int  # the place in the seed's series after the last game played


def empty_hunt() -> HuntTally:
    nothing = best_finds({}, [])
    return HuntTally(games=0, played_backwards=0, finds=nothing, from_start=nothing, end=0)


def hunt_chunk(
    seed: int,
    index: int,
    start: Hands | None = None,
    stop: StopFlag | None = None,
    *,
    pack: Pack = Pack.STANDARD,
) -> HuntTally:
    """Samples CHUNK_GAMES deals, or fewer if stopped, and plays the long ones backwards.

    It first finds the deals that lead into the game of `start`.
    """
    tally = empty_hunt()
    if start:
        tally["from_start"] = _explore(start)
        tally["finds"] = _longest_only(tally["from_start"])
    games = range(index * CHUNK_GAMES, (index + 1) * CHUNK_GAMES)
    for block in played_blocks(pack, seed, games, stop):
        tally["games"] += BLOCK_GAMES
        for game in block.lasting(_PROMISING_CARDS[pack]):
            hands, outcome = block.hands(game), block.outcome(game)
            if outcome:
                to_beat = cards_to_rank(tally["finds"])
                found = _longer_games(hands, outcome[0], _TRICKS_AHEAD, max(to_beat, outcome[0]))
            else:
                found = _explore(hands)
            tally["finds"] = merge_finds(tally["finds"], _longest_only(found))
            tally["played_backwards"] += 1
    return {**tally, "end": games.stop}


def _explore(hands: Hands) -> Finds:
    """The deals in equal halves that join this game anywhere along its course."""
    game = play_out(hands)
    if game.loop:
        deals = deals_before(_after(hands, game.loop.lead_in.tricks).as_deal(), 0, _MOST_POSITIONS)
        return best_finds({}, map(str, [*deals, hands] if hands.is_even_deal else deals))
    # The search from the last trick covers the one from near the start, unless it is cut short.
    least = game.cards if hands.is_even_deal else 0
    near, far = (
        _longer_games(hands, game.cards, min(tricks, game.tricks - 1), least)
        for tricks in (_TRICKS_AHEAD, game.tricks)
    )
    return merge_finds(near, far)


def _longer_games(hands: Hands, cards: int, tricks_ahead: int, least: int) -> Finds:
    """The deals of `least` cards or more that join a game of `cards` in its first tricks."""
    game = _after(hands, tricks_ahead)
    to_come = cards - game.cards
    deals = deals_before(game.as_deal(), least - to_come, _MOST_POSITIONS)
    return best_finds({str(deal): before + to_come for deal, before in deals.items()}, [])


def _after(hands: Hands, tricks: int) -> Game:
    game = Game(hands)
    game.play_tricks(tricks, NO_LIMIT)
    return game


def _longest_only(finds: Finds) -> Finds:
    """Keeps the longest of the deals that join one game, or they would fill the whole list."""
    return {**finds, "longest": dict(list(finds["longest"].items())[:1])}


def merge_hunts(one: HuntTally, other: HuntTally) -> HuntTally:
    """Associative and commutative. A chunk that is merged twice counts its games twice."""
    return HuntTally(
        games=one["games"] + other["games"],
        played_backwards=one["played_backwards"] + other["played_backwards"],
        finds=merge_finds(one["finds"], other["finds"]),
        from_start=merge_finds(one["from_start"], other["from_start"]),
        end=max(one["end"], other["end"]),
    )
