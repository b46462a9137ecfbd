"""The inventory panel. The places are those of a window of 800 by 640."""

SEARCH = (400, 84)
FIRST_FOUND = (181, 126)
FIRST_STORED = (181, 325)
OUTSIDE = (40, 300)
RIGHT = 3


def hotbar(slot):
    return (181 + 48 * (slot - 1), 474)


def held(client, *slots):
    def in_slot(slot):
        client.key(str(slot))
        return client.statistics()["holding"]

    return [in_slot(slot) for slot in slots]


def test_stacks_are_found_split_merged_swapped_dropped_and_kept(alone):
    client = alone()
    client.key("q", "2", "q", "3", "q", "1", "e")
    client.click(*SEARCH)
    client.do("type", "Planks spruce")
    client.click(*FIRST_FOUND)
    # Half is taken. One of that is put down, and the rest beside it.
    client.click(*hotbar(1), RIGHT)
    client.click(*hotbar(2), RIGHT)
    client.click(*hotbar(3))
    client.key("e")
    assert held(client, 1, 2, 3) == ["32 spruce_planks", "1 spruce_planks", "31 spruce_planks"]

    client.key("e")
    # One is dropped outside, and the rest is merged.
    client.click(*hotbar(3))
    client.click(*OUTSIDE, RIGHT)
    client.click(*hotbar(1))
    # A stack is dragged onto another kind.
    client.do("mousedown", 1)
    client.do("mousemove", *hotbar(5))
    client.do("mouseup", 1)
    client.do("keydown", "shift")
    client.click(*hotbar(2))
    client.do("keyup", "shift")
    # What is carried when the panel closes stays where it was.
    client.click(*hotbar(5))
    client.key("Escape")
    expected = ["1 sand", "0 items", "0 items", "62 spruce_planks"]
    assert held(client, 1, 2, 3, 5) == expected
    assert client.stop() == 0

    client = alone()
    assert held(client, 1, 2, 3, 5) == expected
    client.key("e")
    client.click(*FIRST_STORED)
    client.click(*hotbar(2))
    client.key("e", "2", "f", "3", "f")
    assert held(client, 2, 3) == ["0 items", "1 spruce_planks"]


def test_a_player_who_gathers_has_what_was_dug_and_spends_it(alone):
    client = alone("--gather")
    assert held(client, 1) == ["0 items"]
    client.turn(0, 600)
    client.do("mousedown", 1)
    client.until_it_says("target", "bedrock")
    client.do("mouseup", 1)
    client.until_it_says("holding", "1 ")
    # In a jump there is room to put it back.
    client.do("keydown", "space", "mousedown", RIGHT)
    client.until_it_says("holding", "0 ")
    client.until_it_says("target", "stone at 0 63 0")
