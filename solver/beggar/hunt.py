"""Looks for long games, in chunks that may run anywhere and in any order.

Changing a long game's deal gives an ordinary game. What works is to take a long game and find a
deal that leads into it, by playing backwards.
"""

from dataclasses import dataclass
from typing import NotRequired, TypedDict

from solver import __version__
from solver.beggar._engine.kernel import BLOCK_GAMES, NO_LIMIT, Game, deals_before
from solver.beggar._sampling import (
    MAX_OFFSET,
    Finds,
    best_finds,
    cards_to_rank,
    merge_finds,
    play_out,
    played_blocks,
    report_finds,
)
from solver.beggar.hands import Hands, Pack
from solver.beggar.simulate import rarity
from solver.budget import StopFlag
from solver.documents import Document
from solver.errors import PositionError, check_range
from solver.seeds import MAX_SEED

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
    end: NotRequired[int]  # the place after the last game played; release 0.1 stored none


@dataclass(frozen=True, slots=True)
class HuntRequest:
    """It ends after `games` or `seconds`, whichever comes first. Raises InputError."""

    games: int
    seed: int
    start: Hands | None = None
    seconds: float | None = None
    pack: Pack = Pack.STANDARD
    offset: int = 0
    """How many of the seed's games to pass over. It is rounded up to whole chunks."""

    def __post_init__(self) -> None:
        check_range(self.games, "games", 1)
        check_range(self.seed, "seed", 0, MAX_SEED)
        check_range(self.offset, "offset", 0, MAX_OFFSET)
        if self.start:
            check_start(self.start, self.pack)

    @property
    def first_chunk(self) -> int:
        return -(-self.offset // CHUNK_GAMES)

    def run_chunk(self, index: int, stop: StopFlag | None = None) -> HuntTally:
        start = self.start if index == 0 else None
        return hunt_chunk(self.seed, self.first_chunk + index, start, stop, pack=self.pack)

    def result(self, tally: HuntTally) -> Document:
        offset = self.first_chunk * CHUNK_GAMES
        is_cut_short = self.seconds is not None and tally["games"] < self.games
        return {
            **hunt_result(self.seed, tally, self.start, self.pack),
            "offset": offset,
            "next_offset": max(tally.get("end", 0), offset + tally["games"]),
            "limits": {"seconds": self.seconds} if is_cut_short else {"games": self.games},
            "version": __version__,
        }


def check_start(start: Hands, pack: Pack) -> None:
    """Raises PositionError unless a hunt can start from these hands, which may be unequal."""
    if start.pack is not pack:
        raise PositionError(f'is of the pack "{start.pack}", not "{pack}"', "deck")
    if not start.is_one_pack:
        differences = pack.describe(start.first, start.second)
        cause = f"a hunt starts from one whole pack, and this has {differences}"
        raise PositionError(cause, "deck")


def empty_hunt() -> HuntTally:
    nothing = best_finds({}, [])
    return {"games": 0, "played_backwards": 0, "finds": nothing, "from_start": nothing}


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
        check_start(start, pack)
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
        end=max(one.get("end", 0), other.get("end", 0)),
    )


def hunt_result(
    seed: int, tally: HuntTally, start: Hands | None = None, pack: Pack = Pack.STANDARD
) -> Document:
    """The document for a hunt, however far it got."""
    best = max(tally["finds"]["longest"].values(), default=None)
    return {
        "seed": seed,
        "pack": pack.value,
        "games": tally["games"],
        "played_backwards": tally["played_backwards"],
        **report_finds(tally["finds"]),
        "record": rarity.against_record(best, pack) if best else None,
        "start": start
        and {"deck": str(start), "hand_sizes": start.sizes, **report_finds(tally["from_start"])},
        "warnings": [warning.to_json() for warning in start.warnings] if start else [],
    }
