"""Counting random games by length, in chunks that may run anywhere and in any order."""

from collections import Counter
from collections.abc import Iterable
from functools import reduce
from heapq import nlargest
from itertools import zip_longest
from typing import TypedDict

from solver.beggar._engine.kernel import BLOCK_GAMES, Block, Totals
from solver.beggar.finds import (
    KEPT_LONGEST,
    Finds,
    best_finds,
    merge_finds,
    play_out,
    played_blocks,
)
from solver.beggar.hands import Hands, Pack
from solver.budget import StopFlag

CHUNK_GAMES = 128 * BLOCK_GAMES


class SurveyTally(TypedDict):
    """Plain JSON. All but `endless_games` and `finds` count finished games only."""

    lengths: list[int]  # the number of games of 0, 1, 2... cards
    tricks: int
    second_wins: int
    endless_games: int
    finds: Finds
    end: int  # the place in the seed's series after the last game played


def count_chunks(games: int) -> int:
    return -(-games // CHUNK_GAMES)


def empty_survey() -> SurveyTally:
    nothing = best_finds({}, [])
    return SurveyTally(lengths=[0], tricks=0, second_wins=0, endless_games=0, finds=nothing, end=0)


def survey_chunk(
    seed: int,
    index: int,
    games: int,
    stop: StopFlag | None = None,
    *,
    pack: Pack = Pack.STANDARD,
    offset: int = 0,
    instructions: str | None = None,
) -> SurveyTally:
    """Plays chunk `index` of a survey of `games` games in all. If stopped, it tallies fewer.

    `instructions`, one of INSTRUCTION_SETS, changes only the speed.
    """
    if not 0 <= index < count_chunks(games):
        raise ValueError(f"a survey of {games} games has no chunk {index}")
    # Chunks meet between blocks, so only the first can begin inside one.
    start, end = (
        min(-(-(offset + chunk * CHUNK_GAMES) // BLOCK_GAMES) * BLOCK_GAMES, offset + games)
        for chunk in (index, index + 1)
    )
    tally = _tally_blocks(played_blocks(pack, seed, range(start, end), stop, instructions))
    if index == 0 and (passed := offset % BLOCK_GAMES):
        first = offset - passed
        for block in played_blocks(pack, seed, range(first, start), stop, instructions):
            tally = merge_surveys(tally, _tally_part(block, range(passed, start - first)))
    return {**tally, "end": end}


def _tally_blocks(blocks: Iterable[Block]) -> SurveyTally:
    totals, longest, given_up = Totals(), {}, []
    for block in blocks:
        totals.add(block)
        for game in block.lasting(totals.cards_of_longest(KEPT_LONGEST)):
            if outcome := block.outcome(game):
                longest[str(block.hands(game))] = outcome[0]
            else:
                given_up.append(block.hands(game))
    tally = SurveyTally(
        lengths=totals.lengths(),
        tricks=totals.tricks,
        second_wins=totals.second_wins,
        endless_games=0,
        finds=best_finds(longest, []),
        end=0,
    )
    return reduce(merge_surveys, map(_tally_exactly, given_up), tally)


def _tally_part(block: Block, games: range) -> SurveyTally:
    """Some of a block's games, which Totals cannot leave out."""
    finished = {game: outcome for game in games if (outcome := block.outcome(game))}
    lengths = Counter(cards for cards, _, _ in finished.values())
    least = min(nlargest(KEPT_LONGEST, lengths.elements()), default=0)
    longest = {str(block.hands(game)): end[0] for game, end in finished.items() if end[0] >= least}
    tally = SurveyTally(
        lengths=[lengths[cards] for cards in range(max(lengths, default=0) + 1)],
        tricks=sum(tricks for _, tricks, _ in finished.values()),
        second_wins=sum(winner == "second" for _, _, winner in finished.values()),
        endless_games=0,
        finds=best_finds(longest, []),
        end=0,
    )
    given_up = (block.hands(game) for game in games if game not in finished)
    return reduce(merge_surveys, map(_tally_exactly, given_up), tally)


def _tally_exactly(hands: Hands) -> SurveyTally:
    game = play_out(hands)
    if game.outcome == "endless":
        return {**empty_survey(), "endless_games": 1, "finds": best_finds({}, [str(hands)])}
    return SurveyTally(
        lengths=[0] * game.cards + [1],
        tricks=game.tricks,
        second_wins=int(game.winner == "second"),
        endless_games=0,
        finds=best_finds({str(hands): game.cards}, []),
        end=0,
    )


def merge_surveys(one: SurveyTally, other: SurveyTally) -> SurveyTally:
    """Associative and commutative, but a chunk that is merged twice counts twice."""
    return SurveyTally(
        lengths=[a + b for a, b in zip_longest(one["lengths"], other["lengths"], fillvalue=0)],
        tricks=one["tricks"] + other["tricks"],
        second_wins=one["second_wins"] + other["second_wins"],
        endless_games=one["endless_games"] + other["endless_games"],
        finds=merge_finds(one["finds"], other["finds"]),
        end=max(one["end"], other["end"]),
    )
