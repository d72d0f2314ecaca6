"""Winnable deals by difficulty."""

from marshmallow import fields, validates

from service.api.schemas.base import Answer, Choice, Integer, Request, about, check_at_most
from service.api.schemas.game import RuleOptions, Rules
from service.api.schemas.grades import Grade
from service.api.schemas.limits import TimeLimit
from service.api.schemas.solve import Stats
from service.api.state import current_settings
from solver.documents import MAX_SEED
from solver.klondike.grades import Difficulty


class DealsRequest(Request):
    count = Integer("Unless the server is set otherwise, 1,000 at most.", 1, load_default=1)
    difficulty = Choice("Any, if left out.", Difficulty, allow_none=True)
    seed = Integer("Chooses the deals; random if left out.", 0, MAX_SEED, allow_none=True)
    rules = fields.Nested(RuleOptions)
    limits = fields.Nested(TimeLimit, metadata=about("Spending the time gives fewer deals."))

    @validates("count")
    def _check_count(self, count: int, **_: object) -> None:
        check_at_most(count, current_settings().max_graded_deals)


class GradedDeal(Grade):
    deal = fields.String(metadata=about("Its name, such as `solvitaire:7`; send it as a `deal`."))
    cards = fields.List(fields.String(), metadata=about("All 52, in dealing order."))


class GradedDeals(Answer):
    deals = fields.List(fields.Nested(GradedDeal), metadata=about("Winnable under `rules`."))
    complete = fields.Boolean(metadata=about("False if time ran out before there were `count`."))
    difficulty = Choice("The one that was asked for.", Difficulty, allow_none=True)
    seed = fields.Integer(metadata=about("Gives the same deals again."))
    rules = fields.Nested(Rules)
    tried = fields.Integer(metadata=about("Deals that were looked at to find these."))
    stats = fields.Nested(Stats)
