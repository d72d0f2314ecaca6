"""Proofs of verdicts. prove.py writes them, and checker.py, which stands alone, checks them."""

import json

from solver.documents import Document

MAX_PROOF_BYTES = 2 << 20
"""No larger proof is given."""
INLINE_PROOF_BYTES = 32 << 10
"""A job stores a larger one apart from its result."""


def proof_bytes(document: Document) -> bytes:
    """A proof as it is stored, sent and measured."""
    return json.dumps(document, separators=(",", ":")).encode() + b"\n"
