from bench.train_player import BLANK
from solver.klondike._players import weights
from solver.klondike._players.training import Trainer
from solver.klondike.rules import Rules


def test_training_improves_the_player_and_gives_weights_that_fit():
    trainer = Trainer(seed=0)
    before = trainer.train(BLANK, Rules(3), True, 1000, rate=0)
    trainer.train(BLANK, Rules(3), True, 4000, rate=0.01)
    after = trainer.train(BLANK, Rules(3), True, 1000, rate=0)
    assert after > before + 50
    assert {len(weights.load(family)) for family in weights.Family} == {len(trainer.weights())}
