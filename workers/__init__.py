"""Jobs on RQ and Redis: their kinds, their store, the workers and their supervisor."""
