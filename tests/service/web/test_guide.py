"""A whole game at a real table, led by "I can undo"."""

from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from solver.cards import PACK
from solver.klondike.formats import read_game

# It can be won, but not once 8D has gone from column 6 to column 3 as its first move.
DEAL, RULES = "solvitaire:183", {"draw": 3}
WAITING = "#naming[open], #victory:visible, #guide-action[aria-disabled=false]:visible"


class RealTable:
    """The cards beside the page, on which the page's moves are made."""

    def __init__(self, player):
        self._player = player

    @property
    def _fields(self):
        return dict(parse_qsl(self._player.page.url.partition("?")[2]))

    def is_named(self, card):
        return str(card) in self._fields["deal"]

    def new_cards(self):
        """Those that the page is asking for, the top one first."""
        played = int(self._player["#scrubber"].input_value())
        moves = self._fields.get("moves", "").split(".")[:played]
        position = read_game(DEAL, moves=moves, rules=RULES).game.position
        place = self._player["#naming-place"].inner_text()
        if "column" in place:
            return [position.tableau[int(place[-2]) - 1].down[-1]]
        return [card for card in position.stock[:3][::-1] if not self.is_named(card)]

    def name_new_cards(self):
        self._player.type("".join(map(str, self.new_cards())))
        expect(self._player["#naming"]).to_be_hidden()


@pytest.mark.slow
def test_the_keyboard_wins_an_unseen_deal_through_a_slip_and_a_retreat(player):
    table, start = RealTable(player), read_game(DEAL).game.position
    # The odds of every position on the way would take longer than the game.
    player.play("deal=kpat:1&draw=3").button("Hide the verdict").press("Enter")
    player.button("My own game").press("Enter")
    player.page.get_by_role("radio", name="Draw 3").press("Space")
    player.type("".join(str(up[0]) for _, up in start.tableau))
    player.press("Enter")
    expect(player["#deal-name"]).to_have_text("Your table")

    player.press("6", "Enter")
    expect(player["#naming"]).to_be_visible()
    table.name_new_cards()
    player.has_played("8D-t3")

    player.press("g")
    retreats, has_slipped = 0, False
    while (waiting := player[WAITING].last.get_attribute("id")) != "victory":
        if waiting == "guide-action":
            retreats += player["#guide-title"].inner_text().startswith("Take back")
            expect(player["#guide-action:focus"]).to_have_text("Done")
            player.press("p")
        elif has_slipped or len(cards := table.new_cards()) > 1:
            table.name_new_cards()
        else:
            slip = next(card for card in PACK if card != cards[0] and not table.is_named(card))
            player.type(str(slip))
            expect(player.card(slip)).to_be_visible()
            player.type(f"c{slip}{cards[0]}")
            expect(player["#remark"]).to_contain_text("Every move stands.")
            has_slipped = True
            player.come_back().wait_for_table()["#guide-action"].focus()
    assert has_slipped
    assert retreats
    expect(player.button("Play another")).to_be_focused()
    assert read_game(player.page.url).start.position == start
