from dataclasses import dataclass

from textual.app import App

from mwe_explorer.tui.queries import Fetcher
from tests.tui.driving import settle


@dataclass(frozen=True)
class Square:
    side: int

    def fetch(self, workspace):
        return self.side**2


async def test_a_query_is_fetched_only_when_it_differs_and_none_drops_it():
    answers = []
    async with App().run_test() as pilot:
        fetcher = Fetcher(pilot.app, None, answers.append)
        for side in (2, 2, 3, 2):
            fetcher.ask(Square(side))
            await settle(pilot)
        fetcher.ask(Square(5))
        fetcher.ask(None)
        await settle(pilot)
    assert (answers, fetcher.answer) == ([4, 9, 4], None)
