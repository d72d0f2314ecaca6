"""How a payload holds a game of Klondike."""

from solver.documents import Document
from solver.klondike.formats import Reading, read_game
from solver.klondike.game import Game


def game_payload(reading: Reading) -> Document:
    """The game after its moves: `position`, `rules` and, for a numbered deal, `deal`."""
    return with_deal_name(reading.game.to_json(), reading.name)


def seen_game_payload(reading: Reading) -> Document:
    """For jobs that need every card. Raises UnseenCardError before anything is queued."""
    reading.game.require_all_seen()
    return game_payload(reading)


def history_payload(reading: Reading) -> Document:
    """The game before its moves, with `moves` in notation. Raises UnseenCardError."""
    reading.start.require_all_seen()
    moves = [move.notation for move in reading.moves]
    return with_deal_name({**reading.start.to_json(), "moves": moves}, reading.name)


def payload_history(payload: Document) -> Reading:
    position, moves, rules = payload["position"], payload["moves"], payload["rules"]
    return read_game(position, moves=moves, rules=rules, format="position")


def payload_game(payload: Document) -> Game:
    return read_game(payload["position"], rules=payload["rules"], format="position").game


def with_deal_name(document: Document, name: str | None) -> Document:
    """Answers say which numbered deal they are about, as `random` leaves no other trace of it."""
    return {**document, "deal": name} if name else document
