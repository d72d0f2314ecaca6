"""Converting the jobs that earlier releases stored, as they are read."""

from solver.documents import Document
from solver.errors import InputError

FORMAT_VERSION = 1


def upgrade(version: int, kind: str, document: Document) -> Document:
    """Convert a job's payload or plan to today's format. Raises InputError for a later format."""
    if version > FORMAT_VERSION:
        raise InputError(f"the job is stored in format {version}; upgrade the workers")
    return document
