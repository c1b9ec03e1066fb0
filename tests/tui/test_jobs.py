import threading

from textual.app import App

from mwe_explorer.tui.jobs import Jobs
from tests.tui.driving import settle


async def test_of_many_requests_only_the_running_and_the_last_are_worked_and_one_answered():
    worked, answers, release = [], [], threading.Event()

    def work(number):
        release.wait()
        worked.append(number)
        return number

    async with App().run_test() as pilot:
        jobs = Jobs(pilot.app)
        for number in range(20):
            jobs.ask("row", lambda number=number: work(number), answers.append)
            await pilot.pause(0)
        release.set()
        await settle(pilot)
    assert (worked, answers) == ([0, 19], [19])


async def test_every_save_is_done_in_order_even_if_the_app_quits_first():
    saved, release, finished = [], threading.Event(), threading.Event()
    async with App().run_test() as pilot:
        jobs = Jobs(pilot.app)
        jobs.save(release.wait)
        for number in range(5):
            jobs.save(lambda number=number: saved.append(number))
        jobs.save(finished.set)
        await pilot.pause(0)
    release.set()
    assert finished.wait(30)
    assert saved == [0, 1, 2, 3, 4]


async def test_an_unforeseen_exception_is_a_message_too(caplog):
    messages = []
    async with App().run_test() as pilot:
        Jobs(pilot.app).ask("sum", lambda: 1 / 0, print, messages.append)
        await settle(pilot)
    assert "ZeroDivisionError" in messages[0]
    caplog.clear()
