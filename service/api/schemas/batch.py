"""A batch of Klondike deals, and its items."""

from collections.abc import Mapping
from typing import Any

from marshmallow import ValidationError, fields, validate, validates, validates_schema

from service.api.schemas.base import (
    Answer,
    AnyOf,
    Body,
    Choice,
    Integer,
    Request,
    about,
    check_at_most,
    version_field,
    warnings_field,
)
from service.api.schemas.deals import DealItem
from service.api.schemas.game import DEAL_SHAPES, GameRequest, RuleOptions, Rules
from service.api.schemas.jobs import SubmitQuery
from service.api.schemas.klondike import Interval
from service.api.schemas.limits import Limits, SearchLimits, budget_field
from service.api.schemas.problems import Fault
from service.api.state import current_settings
from solver.klondike import batch
from solver.klondike.formats import FORMAT_NAMES
from solver.klondike.formats.numbered import SOURCES
from solver.klondike.rules import PRESETS
from solver.klondike.verdict import Verdict
from workers.jobs import Status

_MOST_ON_A_PAGE = 10_000


class RangeRequest(Request):
    source = Choice("Whose numbered deals.", SOURCES, named="Source", required=True)
    first = Integer("The first deal's number.", 0, load_default=1)
    count = Integer("Unless the server is set otherwise, 10 million at most.", 1, required=True)

    @validates("count")
    def _check_count(self, count: int, **_: object) -> None:
        check_at_most(count, current_settings().max_numbered_deals)


class BatchOptions(Body[batch.BatchRequest]):
    format = Choice(
        "How deals are written; detected if left out.",
        FORMAT_NAMES,
        named="DealFormat",
        allow_none=True,
    )
    rules = fields.Nested(RuleOptions, metadata=about("A deal's own rules win over these."))
    budget = budget_field(SearchLimits, "For each deal.")

    def build(self, **values: Any) -> batch.BatchRequest:
        """Beside the options, `values` has a `range`, `deals` as JSON text, or a `file`."""
        deals: batch.DealRange | batch.DealList | batch.DealFile
        if "range" in values:
            deals = batch.DealRange(**values["range"])
        elif "file" in values:
            deals = batch.DealFile(values["file"])
        else:
            deals = batch.DealList(values["deals"])
        settings = current_settings()
        options = batch.BatchOptions(
            values.get("rules", {}), values.get("format"), values["budget"], settings.max_moves
        )
        return batch.BatchRequest(deals, options, settings.max_listed_deals)


class ListedDeal(GameRequest[None]):
    """It only documents: the workers read a batch's deals."""


class BatchRequest(BatchOptions):
    deals = AnyOf(
        "One or more. Each is a deal as `solve` takes it, or an object with `deal` and its own "
        "`moves`, `rules` or `format`. Unless the server is set otherwise, 100,000 at most.",
        [ListedDeal, *DEAL_SHAPES],
    )
    range = fields.Nested(RangeRequest, metadata=about("Numbered deals, in place of `deals`."))

    @validates("deals")
    def _check_deals(self, deals: object, **_: object) -> None:
        if not (isinstance(deals, list) and deals):
            raise ValidationError("must be a list of one deal or more")
        if len(deals) > (most := current_settings().max_listed_deals):
            raise ValidationError(f"has {len(deals):,} deals, and the most is {most:,}")

    @validates_schema
    def _check_one_source(self, request: Mapping[str, object], **_: object) -> None:
        if "deals" not in request and "range" not in request:
            raise ValidationError("is required, unless there is a range", "deals")
        for name in ("deals", "format"):
            if request.get(name) and "range" in request:
                raise ValidationError("cannot be given together with range", name)


class UploadQuery(SubmitQuery):
    """Each value is read as JSON, and then checked as a field of BatchOptions."""

    draw, passes, states = (
        fields.String(metadata=about(f"For a file: `{name}`.", type="integer"))
        for name in ("rules.draw", "rules.passes", "limits.states")
    )
    partial_runs, foundation_to_tableau = (
        fields.String(metadata=about(f"For a file: `rules.{name}`.", type="boolean"))
        for name in ("partial_runs", "foundation_to_tableau")
    )
    preset = Choice("For a file: `rules.preset`.", PRESETS, named="Preset")
    seconds = fields.String(metadata=about("For a file: `limits.seconds`.", type="number"))
    format = Choice("For a file: `format`.", FORMAT_NAMES, named="DealFormat")


class Range(Answer):
    source = fields.String()
    first = fields.Integer()
    count = fields.Integer()


class Batch(Answer):
    deals = fields.Integer(metadata=about("The sum of the next four."))
    winnable = fields.Integer()
    unwinnable = fields.Integer()
    undecided = fields.Integer(data_key="unknown", metadata=about("Deals that spent their limits."))
    errors = fields.Integer(metadata=about("Deals that were refused. The rates leave them out."))
    win_rate = fields.Float(allow_none=True, metadata=about("The share that was shown winnable."))
    interval = fields.Nested(
        Interval,
        metadata=about(
            "Wilson's interval for the true rate. Undecided deals count as lost for `low`, "
            "and as won for `high`."
        ),
    )
    states = fields.Integer(metadata=about("Positions searched, in all."))
    rules = fields.Nested(Rules, metadata=about("For deals that have none of their own."))
    with_own_rules = fields.Integer(
        metadata=about("Deals with other rules. Their items say which.")
    )
    limits = fields.Nested(Limits, metadata=about("For each deal."))
    range = fields.Nested(Range, allow_none=True)
    warnings = warnings_field()
    version = version_field()


class Item(Answer):
    index = fields.Integer(metadata=about("Its place in the batch, counted from 0."))
    line = fields.Integer(metadata=about("Where it begins in the file.", optional=True))
    deal = fields.String(
        allow_none=True, metadata=about("A numbered deal's name, or what was given, as text.")
    )
    verdict = Choice("Null if there is an error.", Verdict, allow_none=True)
    states = fields.Integer(allow_none=True, metadata=about("Positions searched."))
    error = fields.Nested(Fault, allow_none=True)
    position = fields.String(metadata=about("For a listed deal: what was searched.", optional=True))
    rules = fields.Nested(Rules, metadata=about("Those of a deal that was read.", optional=True))


class StreamQuery(Request):
    offset = fields.Integer(
        load_default=0,
        validate=validate.Range(min=0, error="must be at least 0"),
        error_messages={"invalid": "must be a whole number"},
        metadata=about("The index to start at."),
    )


class PageQuery(StreamQuery):
    limit = fields.Integer(
        load_default=1000,
        validate=validate.Range(1, _MOST_ON_A_PAGE, error="must be from {min} to {max:,}"),
        error_messages={"invalid": "must be a whole number"},
        metadata=about("The most items to give."),
    )


class ItemPage(Answer):
    status = Choice("The job's.", Status)
    items = AnyOf("Those of a batch, or graded deals.", [Item, DealItem])
    next = fields.String(
        allow_none=True,
        metadata=about("The next page's address. Null only if the job has ended and none is left."),
    )
