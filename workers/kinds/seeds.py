"""The seed of a job that was given none."""

import secrets


def seed_or_random(seed: int | None) -> int:
    """It is chosen before the job is stored, so that a rerun gives the same result."""
    return secrets.randbits(32) if seed is None else seed
