"""Bulk jobs on RQ: cut into chunks, queued a window at a time, and merged as they finish.

They add these fields to the job's record, so that all of it has one version and one expiry:

    payload      is replaced by the work's plan when the job begins
    ledger       JSON: which steps are done, which are queued, and their tally
    inputs:<n>   zlib of JSON: the inputs of a page of steps from n on; deleted at the end
    rows:<n>     zlib of JSON: the rows of steps from n to the end of their chunk or page
"""
