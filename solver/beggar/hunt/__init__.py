"""Looking for long games."""

import math
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple, Self

from solver.beggar.finds import replay_finds
from solver.beggar.hands import Hands, Pack
from solver.beggar.hunt.result import Hunt, Start
from solver.beggar.hunt.search import CHUNK_GAMES, HuntTally, empty_hunt, hunt_chunk, merge_hunts
from solver.beggar.requests import Dealing, WrittenDeck, games_input
from solver.beggar.simulate.rarity import against_record
from solver.bulk import BulkRequest, StepResult
from solver.checks import parse
from solver.documents import Document
from solver.errors import InputError, PositionError
from solver.fields import INTERNAL, MAX_EXACT, Input
from solver.requests import Context, Limits, Seconds, SeededRequest, TimeLimit

__all__ = ["Hunt", "HuntRequest"]


class Origin(NamedTuple):
    """The pack that a hunt deals, and any hands of it whose game it follows back."""

    pack: Pack
    hands: Hands | None = None


@dataclass(frozen=True, kw_only=True)
class _OriginInput(Dealing):
    deck: Annotated[
        object | None,
        Input(
            "One whole pack, as `simulate` takes it. Deals that lead into its game are sought too.",
            written_as=WrittenDeck,
        ),
    ] = None

    def read(self) -> Origin:
        if self.deck is None:
            if self.split or self.cut_at:
                raise InputError("needs a deck", "split" if self.split else "cut_at")
            return Origin(self.pack or Pack.STANDARD)
        hands = self.deal(self.deck)
        if not hands.is_one_pack:
            count = hands.pack.describe(hands.first, hands.second)
            cause = f"a hunt starts from one whole pack, and this has {count}"
            raise PositionError(cause, "deck")
        return Origin(hands.pack, hands)

    @classmethod
    def of(cls, origin: Origin) -> Self:
        return cls(pack=origin.pack, deck=origin.hands and str(origin.hands))


@dataclass(frozen=True, slots=True)
class HuntLimits(Seconds):
    games: Annotated[
        int | None,
        games_input(
            f"Deals to sample, rounded up to a multiple of {CHUNK_GAMES:,}. "
            "Unlike time, it gives the same result with any workers."
        ),
    ] = None


@dataclass(frozen=True, kw_only=True)
class HuntRequest(SeededRequest[Hunt], BulkRequest[Hunt, HuntTally]):
    """Look for long games of Beggar-My-Neighbour.

    Random deals are sampled, and the long ones are played backwards. The limit in `seconds` is
    time on the clock, so more workers get further. It is 10 unless `games` is given.
    """

    origin: Annotated[Origin, Input(read_from=_OriginInput)]
    limits: Annotated[
        HuntLimits,
        Input("The first that is spent ends the hunt. `games` alone has no time limit."),
    ]
    max_games: Annotated[int, INTERNAL, Input(default_setting="max_games")] = MAX_EXACT

    unit = "games"
    units_in_step = CHUNK_GAMES

    @classmethod
    def _completed(cls, values: Document, settings: object) -> Document:
        if values["limits"] == HuntLimits():
            values["limits"] = HuntLimits(parse(TimeLimit, {}, settings).seconds)
        return super()._completed(values, settings)

    @property
    def units(self) -> int:
        """A hunt does whole steps only."""
        return math.ceil(self._games / CHUNK_GAMES) * CHUNK_GAMES

    @property
    def seconds(self) -> float | None:
        return self.limits.seconds

    @property
    def _games(self) -> int:
        return self.limits.games or self.max_games

    @property
    def _first_chunk(self) -> int:
        return math.ceil(self.offset / CHUNK_GAMES)

    def empty(self) -> HuntTally:
        return empty_hunt()

    def step(self, index: int, given: Any, context: Context) -> StepResult:
        pack, hands = self.origin
        chunk, start = self._first_chunk + index, None if index else hands
        return StepResult(hunt_chunk(self.seed, chunk, start, context.stop, pack=pack))

    def merge(self, one: HuntTally, other: HuntTally) -> HuntTally:
        return merge_hunts(one, other)

    def result(self, tally: HuntTally) -> Hunt:
        pack, hands = self.origin
        offset, finds = self._first_chunk * CHUNK_GAMES, replay_finds(tally["finds"])
        from_start = replay_finds(tally["from_start"])
        is_cut_short = self.seconds is not None and tally["games"] < self._games
        return Hunt(
            pack=pack,
            games=tally["games"],
            limits=Limits(self.seconds) if is_cut_short else Limits(games=self._games),
            played_backwards=tally["played_backwards"],
            finds=finds,
            record=against_record(finds.longest[0].cards, pack) if finds.longest else None,
            start=Start(str(hands), hands.sizes, from_start) if hands else None,
            warnings=hands.warnings if hands else (),
            seed=self.seed,
            offset=offset,
            next_offset=max(tally["end"], offset + tally["games"]),
        )
