"""Surveys and hunts of random Beggar-My-Neighbour deals, some millions of games a step."""

from functools import cached_property
from typing import Any

from solver.beggar import hunt, survey
from solver.beggar.decks import read_deck
from solver.beggar.hands import Hands
from solver.documents import Document
from workers.kinds.kind import Context
from workers.kinds.seeds import seed_or_random
from workers.kinds.work import Step, Work


class Survey(Work[survey.SurveyTally]):
    """The payload has `games` and `seed`."""

    unit = "games"
    units_in_step = survey.CHUNK_GAMES

    @property
    def units(self) -> int:
        return int(self.plan["games"])

    def empty(self) -> survey.SurveyTally:
        return survey.empty_survey()

    def step(self, index: int, given: Any, context: Context) -> Step:
        return Step(survey.survey_chunk(self.plan["seed"], index, self.units, context.stop))

    def merge(self, one: survey.SurveyTally, other: survey.SurveyTally) -> survey.SurveyTally:
        return survey.merge_surveys(one, other)

    def result(self, tally: survey.SurveyTally) -> Document:
        return survey.survey_result(self.plan["seed"], tally)


class Hunt(Work[hunt.HuntTally]):
    """The payload has `seed`, `games`, and `seconds` and `start`, either of which may be null."""

    unit = "games"
    units_in_step = hunt.CHUNK_GAMES

    @property
    def units(self) -> int:
        """A hunt does whole steps only."""
        return self.steps_for(self.plan["games"]) * self.units_in_step

    @property
    def seconds(self) -> float | None:
        seconds: float | None = self.plan["seconds"]
        return seconds

    @cached_property
    def _start(self) -> Hands | None:
        return read_deck(self.plan["start"]) if self.plan["start"] else None

    def empty(self) -> hunt.HuntTally:
        return hunt.empty_hunt()

    def step(self, index: int, given: Any, context: Context) -> Step:
        return Step(hunt.hunt_chunk(self.plan["seed"], index, self._start, context.stop))

    def merge(self, one: hunt.HuntTally, other: hunt.HuntTally) -> hunt.HuntTally:
        return hunt.merge_hunts(one, other)

    def result(self, tally: hunt.HuntTally) -> Document:
        return hunt.hunt_result(self.plan["seed"], tally, self._start)


def survey_payload(games: int, seed: int | None) -> Document:
    return {"games": games, "seed": seed_or_random(seed)}


def hunt_payload(
    seed: int | None, start: Hands | None, games: int, seconds: float | None
) -> Document:
    """Raises PositionError if no hunt can start from these hands."""
    if start:
        hunt.check_start(start)
    deck = str(start) if start else None
    return {"seed": seed_or_random(seed), "start": deck, "games": games, "seconds": seconds}
