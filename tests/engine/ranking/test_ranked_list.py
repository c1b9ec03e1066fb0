def test_a_long_list_read_through_has_the_rows_that_are_made_one_by_one(demo_workspace):
    ranked = demo_workspace.lists.ranked()
    some = list(ranked)[::20]
    assert some == [ranked[index] for index in range(0, len(ranked), 20)]
    assert {row.known for row in some} == {True, False}
