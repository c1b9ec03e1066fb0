from mwe_explorer.tui.explore.detail_queries import NeighboursQuery
from tests.tui.driving import running


async def test_the_next_row_is_fetched_before_its_key_and_no_row_twice(toy_workspace, monkeypatch):
    names = [row.expression for row in toy_workspace.rank(method="composed", top=3)]
    fetch, fetched = NeighboursQuery.fetch, []

    def noting(query, workspace):
        fetched.append(query.expression)
        return fetch(query, workspace)

    monkeypatch.setattr(NeighboursQuery, "fetch", noting)
    async with running(toy_workspace) as user:
        assert fetched == names[:2]
        first = user.lines[2:-1]
        await user.press("down")
        assert fetched == names
        await user.press("up")
        assert fetched == names
        assert user.lines[2:-1] == first


async def test_rows_that_cross_the_threshold_are_drawn_as_a_fresh_list_draws_them(toy_workspace):
    async with running(toy_workspace) as user:
        before = user.screen.count("*")
        await user.type("t0.9")
        await user.press("enter")
        moved = user.lines[2:-1]
        assert user.screen.count("*") > before
    async with running(toy_workspace) as user:
        assert user.lines[2:-1] == moved
