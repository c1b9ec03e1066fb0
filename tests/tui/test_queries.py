from dataclasses import dataclass

from textual.app import App

from mwe_explorer.tui.queries import Fetcher, LookAhead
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


async def test_an_answer_that_was_fetched_ahead_comes_at_once_and_a_stale_one_is_renewed():
    labels, answers = {"one": "literal", "two": "literal"}, []

    @dataclass(frozen=True)
    class Label:
        expression: str

        def fetch(self, workspace):
            return self.expression, labels[self.expression]

    async with App().run_test() as pilot:
        fetcher = LookAhead(pilot.app, None, answers.append, after=0, can_go_stale=True)
        fetcher.ask_ahead(Label("one"), Label("two"))
        await settle(pilot)
        labels["two"] = "idiomatic"
        fetcher.ask_ahead(Label("two"), None)
        assert answers == [("one", "literal"), ("two", "literal")]
        await settle(pilot)
    assert answers[2:] == [("two", "idiomatic")]
