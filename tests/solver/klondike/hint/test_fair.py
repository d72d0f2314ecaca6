import json
import random
from itertools import product

import pytest
from hypothesis import given, settings

from solver.budget import Budget
from solver.cards import PACK, UNSEEN
from solver.errors import InputError
from solver.klondike.formats import read_game
from solver.klondike.formats.numbered import deal_numbered
from solver.klondike.game import Game
from solver.klondike.hint import adviser, hint, sampling
from solver.klondike.hint.calibration import CURVES
from solver.klondike.hint.candidates import candidates
from solver.klondike.moves import DRAW
from solver.klondike.odds import odds
from solver.klondike.play import apply, objection
from solver.klondike.position import Column
from solver.klondike.rules import Rules
from solver.klondike.stuck import is_stuck
from tests.support.klondike_examples import OPENING, positions, table
from tests.support.referee import Referee

ALL_RULES = [
    Rules(draw, passes, runs, returns)
    for (draw, passes), runs, returns in product(
        [(1, None), (3, None), (1, 1), (3, 3), (2, 40)], (True, False), (True, False)
    )
]


def fair(game, **options):
    return hint(game, peek=False, **{"samples": 16, **options})


def document(advice):
    return {**advice.to_json(), "stats": None}


def as_seen(game, seen):
    stock = tuple(card if card in seen else UNSEEN for card in game.position.stock)
    return Game(game.position._replace(stock=stock), game.rules)


def follow(game, *, stock_known=True, one_move=False):
    """Play on fair hints to the end, failing at any circle. Yields each game and its hint."""
    seen, visited = set(PACK if stock_known else ()), set()
    while True:
        shown = as_seen(game, seen)
        place = shown.position._replace(current_pass=game.rules.passes and shown.position[-1])
        assert place not in visited
        visited.add(place)
        advice = fair(shown)
        yield game, advice
        if not advice.steps:
            return
        for move in advice.steps[: 1 if one_move else None]:
            game = game.after([move])
            seen.update(game.position.waste)


def with_face_down_shuffled(game, rng):
    hidden = [card for down, _ in game.position.tableau for card in down]
    rng.shuffle(hidden)
    tableau = [Column(tuple(hidden.pop() for _ in down), up) for down, up in game.position.tableau]
    return Game(game.position._replace(tableau=tuple(tableau)), game.rules)


@pytest.mark.parametrize("stock_known", [True, False])
@pytest.mark.parametrize(("number", "rules"), list(enumerate(ALL_RULES)))
def test_hints_are_legal_and_end_only_when_won_or_stuck(number, rules, stock_known):
    start = Game(deal_numbered("solvitaire", number + 100 * stock_known), rules)
    *_, (game, advice) = follow(start, stock_known=stock_known)
    assert advice.stuck != game.position.is_won
    assert advice.reason_code in ("won", "stuck" if is_stuck(game) else "no_more_cards")
    assert advice.win_chance == game.position.is_won


@pytest.mark.parametrize("rules", [Rules(1), Rules(3), Rules(3, None, False, True)])
def test_asking_again_after_each_draw_never_circles(rules):
    *_, (game, advice) = follow(Game(deal_numbered("solvitaire", 3), rules), one_move=True)
    assert game.position.is_won or advice.stuck


def test_a_card_that_is_never_needed_stays_at_home_however_lucky_its_samples():
    game = read_game(
        "k1.JHTC.3D.XXXX-KH.XXXXXX-7C.XXXXXXXX-6H.XXXXXXXXXX-3S2H.XXXXXXXXXXXX-5H."
        "TDKSAHJD9H8D8H2C.JS6D6S4C9SQC4D2D7H8C7D4S4HTH.AC.1"
    ).game
    advised, *others = (option.move.notation for option in hint(game).options)
    assert "AC-t6" in others, advised


def test_races_that_undo_each_other_are_overruled(monkeypatch):
    race = sampling.Sampler.race

    def perverse(*arguments):
        """Prefers the plans with most moves that can be undone."""
        return sorted(race(*arguments), key=lambda entrant: -len(entrant[0].rest))

    overruled = []
    reaches_progress = adviser._reaches_progress

    def watched(*arguments):
        overruled.append(not reaches_progress(*arguments))
        return not overruled[-1]

    monkeypatch.setattr(sampling.Sampler, "race", perverse)
    monkeypatch.setattr(adviser, "_reaches_progress", watched)
    games = (Game(deal_numbered("solvitaire", number), Rules(3)) for number in range(12, 40))
    assert any(list(follow(game)) and any(overruled) for game in games)


@pytest.mark.parametrize("rules", [Rules(1), Rules(3), Rules(3, 3, False, False)])
def test_no_answer_depends_on_a_face_down_card(rules):
    rng = random.Random(0)
    for game, advice in follow(Game(deal_numbered("solvitaire", 2), rules)):
        assert document(fair(with_face_down_shuffled(game, rng))) == document(advice)
        assert all(set(down) <= {UNSEEN} for down, _ in advice.game.position.tableau)


@pytest.mark.parametrize("aim", ["win", "cards"])
@pytest.mark.parametrize("rules", [Rules(1), Rules(3), Rules(3, 3)])
def test_no_option_stands_above_the_advice(rules, aim):
    referee = Referee(Game(deal_numbered("solvitaire", 5), rules), stock_unseen=True)
    referee.follow_hints(samples=32, aim=aim)
    gaps = [h.prospects.estimate - o.prospects.estimate for h in referee.hints for o in h.options]
    assert min(gaps) == 0 < max(gaps)


def test_a_lucky_rival_is_sampled_until_it_falls():
    """On their first samples, two other plays look to be worth six more cards than the advice."""
    moves, rules = "TH-t6 9C-t1 draw 7S-t2 8D-t1", {"draw": 3, "passes": 3}
    game = read_game("solvitaire:7", moves=moves, rules=rules).game
    advice = hint(game, peek=False, aim="cards")
    assert max(option.expected_cards for option in advice.options) == advice.expected_cards


def test_a_rival_that_stays_ahead_is_advised(monkeypatch):
    game = Game(OPENING._replace(current_pass=2), Rules(1, 2))
    usual, race = fair(game, samples=400, aim="cards"), sampling.Sampler.race
    monkeypatch.setattr(sampling.Sampler, "race", lambda *arguments: race(*arguments)[::-1])
    worst_first = fair(game, samples=400, aim="cards")
    assert usual.options[-1].expected_cards < usual.expected_cards - 2
    assert worst_first.expected_cards == pytest.approx(usual.expected_cards, abs=1)


@pytest.mark.parametrize(("down", "chance"), [("QH JH", 1), ("JH QH", 0)])
def test_remembered_cards_are_used_and_only_the_others_are_sampled(down, chance):
    """The hearts go home only if JH lies on QH. The same goes for the diamonds."""
    position = table(f"{down} / KH", "?? ?? / KD", home=(13, 10, 10, 13))
    game = Game(position, Rules(foundation_to_tableau=False))
    remembered, forgotten = (hint(game, peek=flag, samples=2000) for flag in (True, False))
    assert document(hint(game, peek=False, remember=True, samples=2000)) == document(remembered)
    assert remembered.game == game
    assert remembered.win_chance == pytest.approx(chance / 2, abs=0.05)
    assert forgotten.win_chance == pytest.approx(2 / 3, abs=0.05)


@pytest.mark.parametrize("rules", [Rules(1), Rules(3), Rules(3, 3, False, False)])
def test_hints_that_remember_end_a_game_and_never_circle(rules):
    referee = Referee(Game(deal_numbered("solvitaire", 4), rules))
    referee.seen.update(PACK[::2])
    referee.follow_hints(remember=True, samples=16, one_move=True)
    assert referee.hints[-1].stuck != referee.game.position.is_won
    assert set(referee.hints[0].game.position.cards()) >= set(PACK[::2])


def test_aiming_for_cards_gives_the_cards_to_expect():
    gamble = Game(table("?? ?? / KH", home=(13, 13, 10, 13)), Rules(1, 1, True, False))
    answer = hint(gamble, samples=2000, aim="cards").to_json()
    assert answer["cards_interval"]["low"] < (52 + 49) / 2 < answer["cards_interval"]["high"]
    assert answer["expected_cards"] == pytest.approx(50.5, abs=0.2)
    assert "expected_cards" in answer["options"][0]
    assert "expected_cards" not in hint(gamble).to_json()


def test_a_dead_end_is_named_and_its_cards_are_brought_home():
    dead = table("?? ?? ?? / JH", stock="KC", home=(12, 13, 9, 13))
    advice = hint(Game(dead, Rules(foundation_to_tableau=False)), aim="cards")
    assert advice.reason.startswith("Moving KC to the foundation ")
    assert advice.reason.endswith("No face-down card can ever be turned, whatever lies there.")
    assert (advice.steps[-1].notation, advice.expected_cards) == ("KC-f", 48)


@pytest.mark.sanitized
def test_a_limit_on_states_is_kept_and_gives_the_same_answer():
    game = Game(OPENING, Rules(3))
    whole = fair(game, samples=200)
    first, second = (hint(game, Budget(states=500), peek=False) for _ in range(2))
    assert 500 <= first.stats.states < whole.stats.states / 4
    assert document(first) == document(second)


@pytest.mark.parametrize("unnamed", [1, 2, 3])
def test_a_hint_uses_every_named_card_and_so_agrees_with_the_odds(unnamed):
    lost = read_game("solvitaire:1", rules={"draw": 3}).game
    *others, (down, up) = lost.position.tableau
    last = Column((UNSEEN,) * unnamed + down[unnamed:], up)
    game = Game(lost.position._replace(tableau=(*others, last)), lost.rules)
    advice = hint(game)
    assert odds(game).verdict == "unwinnable"
    assert (advice.game, advice.verdict, advice.win_chance) == (game, None, 0)


@pytest.mark.parametrize("moves", ["", "draw draw"])
@pytest.mark.parametrize("draw", [1, 3])
def test_under_a_pass_limit_no_answer_names_or_depends_on_an_undrawn_card(draw, moves):
    game = read_game("solvitaire:7", moves=moves, rules={"preset": "vegas", "draw": draw}).game
    position, answer = game.position, document(fair(game))
    hidden = [*position.stock, *(card for down, _ in position.tableau for card in down)]
    assert not [card for card in hidden if str(card) in json.dumps(answer)]
    assert "??" not in answer["position"]["waste"]
    assert document(fair(Game(position._replace(stock=position.stock[::-1]), game.rules))) == answer


@pytest.mark.parametrize(("passes", "current_pass"), [(None, 1), (3, 2)])
def test_a_stock_that_can_be_or_has_been_looked_through_is_known(passes, current_pass):
    game = Game(OPENING._replace(current_pass=current_pass), Rules(3, passes))
    assert fair(game).game.position.stock == OPENING.stock


@settings(max_examples=40)
@given(positions)
def test_every_play_is_rated_and_the_advice_comes_first(position):
    game = Game(position, Rules(3))
    advice = fair(game)
    listed = [option.steps for option in advice.options]
    assert len(set(listed)) == len(listed)
    if not position.is_won:
        assert set(listed) >= {play.steps for play in candidates(position, game.rules)}
    shares = [option.win_chance for option in advice.options]
    assert shares[1:] == sorted(shares[1:], reverse=True)
    if advice.steps:
        assert (listed[0], advice.options[0].win_chance) == (advice.steps, advice.win_chance)
    for move in advice.steps:
        assert not objection(position, game.rules, move)
        position = apply(position, game.rules, move)


def test_drawing_an_unseen_card_is_an_option():
    advice = fair(as_seen(Game(OPENING), seen=()))
    [look] = [option for option in advice.options if option.move is DRAW]
    assert (look.steps, look.reason) == ((DRAW,), "shows a card that you have not seen")


def test_the_chance_of_a_pure_gamble_is_its_probability():
    """If QH lies on JH, only a black king from the foundations can take it off."""
    gamble = table("?? ?? / KH", home=(13, 13, 10, 13))
    advice = hint(Game(gamble, Rules(foundation_to_tableau=False)), samples=4000)
    assert advice.win_chance == pytest.approx(0.5, abs=0.05)
    assert hint(Game(gamble)).win_chance == 1


def test_the_stated_chance_is_near_the_share_of_games_won():
    stated = won = 0
    for number in range(10):
        hints = list(follow(Game(deal_numbered("solvitaire", number), Rules(1))))
        stated += hints[0][1].win_chance
        won += hints[-1][0].position.is_won
    assert won >= 5
    assert abs(stated - won) <= 3


@pytest.mark.parametrize("curve", CURVES.values())
def test_a_curve_raises_a_chance_but_keeps_the_order_and_the_certainties(curve):
    shares = [curve.apply(hundredths / 100, unseen=1) for hundredths in range(101)]
    assert shares == sorted(set(shares))
    assert (shares[0], shares[100]) == (0, 1)
    assert shares[50] > 0.5 == curve.apply(0.5, unseen=0)


def test_no_win_is_missed_once_nothing_is_hidden():
    """The careful player alone loses from here."""
    text = (
        "k1.KCQDJSTH9S8H7S6D5S.KDQS.8S7H6C.4S.KH-TS9H8C7D6S5D.KSQHJCTD9C8D7C6H5C4D3C.0"
        ".JHJD.3DTC9DQC2C4C.AC2D5H3S.3"
    )
    hints = list(follow(read_game(text, rules={"draw": 3, "passes": 3}).game))
    assert {advice.win_chance for _, advice in hints} == {1}
    assert hints[-1][0].position.is_won


def test_advice_stops_at_the_last_unseen_card_even_if_it_can_be_deduced():
    """JH is out of reach under QH, so the game is lost and the exact search is asked."""
    lost = table(stock="?? KH", waste="JH QH", home=(13, 12, 10, 13))
    advice = hint(Game(lost, Rules(1, 1, foundation_to_tableau=False)))
    assert (advice.steps, advice.win_chance) == ((DRAW,), 0)
    assert advice.options[0].steps == advice.steps


def test_the_seed_chooses_the_samples_and_more_of_them_narrow_the_interval():
    game = Game(OPENING, Rules(3))
    assert len({fair(game, seed=seed, samples=64).win_chance for seed in range(5)}) > 1
    few, many = (fair(game, samples=samples).prospects.interval for samples in (40, 1000))
    assert many[1] - many[0] < (few[1] - few[0]) / 2


def test_a_stop_or_a_deadline_still_gives_advice():
    stopped = Budget()
    stopped.stop.set()
    for budget in stopped, Budget(seconds=0):
        advice = hint(Game(OPENING), budget, peek=False, samples=100_000)
        assert advice.steps
        assert advice.prospects.samples == 1


@pytest.mark.parametrize(
    ("field", "value"), [("seed", -1), ("seed", 2**53), ("samples", 0), ("samples", 100_001)]
)
def test_numbers_out_of_range_are_refused(field, value):
    with pytest.raises(InputError, match=f"^{field}: must be from"):
        fair(Game(OPENING), **{field: value})
