"""Compiled players who cannot see the hidden cards."""
