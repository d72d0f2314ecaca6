"""No client's backlog holds up other work. No held job ends unless the test releases it."""

import pytest

from tests.support.kinds import ECHO, HOLD, Kind, submit
from tests.support.processes import on_both_stores, until
from workers.jobs import QueueName, Status
from workers.kinds import KINDS

pytestmark = on_both_stores
INTERACTIVE = QueueName.INTERACTIVE


@pytest.fixture
def staff(store, add_worker):
    """Gives a queue the workers that `--workers tasks` would."""

    def add(queue, tasks):
        for _ in range(queue.workers_for(tasks)):
            add_worker(queue)
        until(lambda: store.queues[queue].count_workers() == queue.workers_for(tasks))

    return add


@pytest.mark.parametrize(("queue", "tasks"), [(QueueName.LONG, 1), (QueueName.BULK, 2)])
def test_a_backlog_runs_in_order_and_leaves_a_worker_for_others(
    store, staff, hold, ended, queue, tasks
):
    staff(queue, tasks)
    backlog = [hold(queue, "ann") for _ in range(5)]
    assert ended(submit(store, ECHO, {}, queue, "bob")).status is Status.SUCCEEDED
    for index, job in enumerate(backlog):
        for running in backlog[index : index + tasks]:
            running.wait_for("started")
        assert not any(waiting.events for waiting in backlog[index + tasks :])
        job.release()
        ended(job)
    assert all(job.events == ["started", "released"] for job in backlog)


def test_hints_pass_their_client_s_backlog_and_still_leave_a_worker(
    store, staff, hold, ended, monkeypatch
):
    hint = Kind("klondike/hint", HOLD.run)
    monkeypatch.setitem(KINDS, hint.name, hint)
    staff(INTERACTIVE, 1)
    first, second = hold(client="ann"), hold(client="ann")
    first_hint, second_hint = hold(client="ann", kind=hint), hold(client="ann", kind=hint)
    first.wait_for("started")
    first_hint.wait_for("started")
    assert ended(submit(store, ECHO, {}, client="bob")).status is Status.SUCCEEDED
    assert second.events == second_hint.events == []
    first.release()
    second_hint.wait_for("started")
    assert second.events == []


def test_backlogs_that_hold_every_worker_take_turns_with_a_newcomer(store, staff, hold, ended):
    staff(QueueName.LONG, 1)
    ann, bob = ([hold(QueueName.LONG, client) for _ in range(3)] for client in ("ann", "bob"))
    newcomer = hold(QueueName.LONG, "cat")
    bob[0].wait_for("started")
    ann[0].release()
    newcomer.wait_for("started")
    assert ann[1].events == []
