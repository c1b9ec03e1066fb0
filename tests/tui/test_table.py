from rich.text import Text
from textual.app import App

from mwe_explorer.tui.look import DARK
from mwe_explorer.tui.widgets.table import Column, LazyRows, Rest, TableLayout, TableView

COLUMNS = [
    Column("word", Rest(least=3, most=8), str),
    Column("n", 4, lambda word: Text(str(len(word))), "right", sort="length"),
    Column("bar", Rest(), lambda word: lambda width: Text("=" * width), indent=1),
]


def line(word, width):
    return TableLayout(COLUMNS, width).line(word).plain


def test_the_columns_that_take_the_rest_share_it_within_their_limits():
    assert line("tape", 14) == "tape    4 ===="
    assert line("tape", 24) == "tape       4 ==========="
    assert line("tape", 7) == "ta…   4"


def test_titles_stand_over_their_cells_and_wide_characters_take_two():
    assert TableLayout(COLUMNS, 14).titles().plain == "word    n bar "
    assert line("赤い", 14) == "赤い    2 ===="


async def test_a_table_makes_only_the_rows_in_sight_and_a_click_on_a_title_asks_for_its_order():
    made = set()
    asked = []

    class OneTable(App):
        def compose(self):
            yield TableView()

        def on_table_view_sort_asked(self, event):
            asked.append(event.sort)

    def word(index):
        made.add(index)
        return f"w{index}"

    app = OneTable()
    app.register_theme(DARK)
    app.theme = DARK.name
    async with app.run_test(size=(16, 4)) as pilot:
        app.query_one(TableView).show_rows(LazyRows(10**9, word), COLUMNS)
        await pilot.pause()
        for place in [(5, 0), (6, 0), (6, 1), (10, 0)]:  # only the second is on the title "n"
            await pilot.click(offset=place)
    assert made == {0, 1, 2}
    assert asked == ["length"]
