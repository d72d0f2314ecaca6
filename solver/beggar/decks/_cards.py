"""The ways of writing a run of cards: marks, ranks, penalties or full cards."""

import re
from collections.abc import Iterable, Mapping

from solver._spelling import clean, count_cards, encoding_advice, read_cards
from solver.beggar.hands import Pack
from solver.cards import SUITS, UNSEEN
from solver.errors import NotationError, quote

_HYPHENS = "\u2010\u2011\u2212"
_LONG_DASHES = "\u2012\u2013\u2014\u2015"
_ELLIPSIS = "\u2026"
DASHES = f"-{_HYPHENS}{_LONG_DASHES}"

_PLAIN_HYPHENS = str.maketrans(dict.fromkeys(_HYPHENS, "-"))
_MARKS = {"-": "-", ".": ".", "0": "0", _ELLIPSIS: ".", **dict.fromkeys(_LONG_DASHES, "-")}
"""What people write for a plain card, if not its rank, and the key that they typed for it."""
_MARK = f"[{''.join(_MARKS)}]"
_COURTS = {
    Pack.STANDARD: {"J": "J", "Q": "Q", "K": "K", "A": "A"},
    Pack.ITALIAN: {"A": "1", "1": "1", "2": "2", "3": "3"},
}
_ADVICE = {
    Pack.STANDARD: "write J, Q, K or A, and - or a rank for any other card",
    Pack.ITALIAN: "write 1, 2 or 3, and 0 or a rank for any other card",
}
_STANDARD_RANK = re.compile(f"10|{_MARK}|[2-9TJQKA]")
_ITALIAN_RANK = re.compile(f"10|{_MARK}|[1-9TJQKAFCR]")  # Fante, cavallo and re.
_ITALIAN_DIGIT = re.compile(f"{_MARK}|[1-3]")
_PENALTY_DIGITS = str.maketrans("01234", Pack.STANDARD.symbols)
_RUN_OF_CARDS = re.compile(f"{_MARK}|.{{12}}")
"""A word in which a refusal points to the one character at fault."""
_ROUNDED_NUMBER = re.compile(r"[0-9]E\+[0-9]", re.IGNORECASE)


def read_runs(runs: Mapping[str, object], pack: Pack) -> list[list[str]]:
    """The cards of each run, as `-`, `10`, `K` or `KS`. An error names the run's key."""
    if pack is Pack.STANDARD and (cards := _penalties(runs.values())):
        return cards
    cards = [_read_run(run, pack, field) for field, run in runs.items()]
    deck = [card for run in cards for card in run]
    # One hand may name its plain cards while the other marks them, but there is only one mark.
    for run in (*cards, [card for card in deck if card in _MARKS]):
        _check_one_notation(run, pack)
    _check_word_processor(deck, pack)
    return cards


def symbols_of(cards: Iterable[str], pack: Pack) -> str:
    """Cards in the pack's record notation."""
    courts, plain = _COURTS[pack], pack.plain
    return "".join(courts.get(card.rstrip(SUITS), plain) for card in cards)


def symbols_in(run: object, pack: Pack) -> str:
    """One run in record notation, or nothing if it cannot be read."""
    try:
        return symbols_of(_read_run(run, pack, "deck"), pack)
    except NotationError:
        return ""


def words_of(text: str) -> list[str]:
    return text.replace(",", " ").replace(";", " ").split()


def _penalties(runs: Iterable[object]) -> list[list[str]] | None:
    """The cards, if they are a whole pack written as the penalties 0 to 4, and so not as ranks."""
    texts = [" ".join(map(str, run)) if isinstance(run, list | tuple) else str(run) for run in runs]
    digits = ["".join(words_of(text)) for text in texts]
    joined = "".join(digits)
    if joined.isdigit() and Pack.STANDARD.is_whole(joined.translate(_PENALTY_DIGITS)):
        return [list(run.translate(_PENALTY_DIGITS)) for run in digits]
    return None


def _read_run(run: object, pack: Pack, field: str) -> list[str]:
    try:
        if isinstance(run, str):
            return _read_text(run, pack)
        if isinstance(run, list | tuple):
            return [_read_item(item, pack, place) for place, item in enumerate(run, 1)]
    except NotationError as error:
        raise NotationError(error.cause, field) from None
    raise NotationError('must be text such as "--J-/K---", or a list of cards', field)


def _read_item(item: object, pack: Pack, place: int) -> str:
    if not isinstance(item, str) and not (type(item) is int and 0 <= item < 100):
        raise NotationError(f'card {place} must be text such as "K", "10" or "KS"')
    cards = ["10"] if str(item).strip() == "10" else _read_text(str(item), pack, place)
    if len(cards) != 1:
        raise NotationError(f"item {place}, {quote(str(item))}, is not one card")
    return cards[0]


def _read_text(text: str, pack: Pack, place: int = 1) -> list[str]:
    text = clean(text).replace(_ELLIPSIS, _ELLIPSIS * 3).translate(_PLAIN_HYPHENS)
    words = words_of(text.upper())
    pattern = _rank_pattern(words, pack)
    ranks = pattern.findall(" ".join(words))
    is_clubs = "C" in ranks and 2 * count_cards(text) == len(ranks)  # Otherwise C is a cavallo.
    if "".join(ranks) == "".join(words) and not is_clubs:
        return ranks
    if not count_cards(text):
        raise NotationError(_why_unreadable(text, pattern, pack, place))
    cards = read_cards(text)
    if UNSEEN in cards:
        place += cards.index(UNSEEN)
        raise NotationError(f"card {place} is unseen, and a game needs every card")
    return list(map(str, cards))


def _rank_pattern(words: list[str], pack: Pack) -> re.Pattern[str]:
    """What one card looks like. Among Italian digits, 10 is an ace and a plain card, not a ten."""
    if pack is Pack.STANDARD:
        return _STANDARD_RANK
    if len(words) > 1 and all(re.fullmatch("1[0-3]|.", word) for word in words):
        return re.compile(rf"(?<!\S)(?:{_ITALIAN_RANK.pattern})(?!\S)")
    return _ITALIAN_RANK if _ITALIAN_DIGIT.sub("", "".join(words)) else _ITALIAN_DIGIT


def _why_unreadable(text: str, pattern: re.Pattern[str], pack: Pack, place: int) -> str:
    if _ROUNDED_NUMBER.search(text):
        return "has been rounded, as a spreadsheet does to long numbers; store the digits as text"
    for word in words_of(text):
        if stray := pattern.sub("", word.upper()):
            break
        place += len(pattern.findall(word.upper()))
    advice = encoding_advice(word) or f": {_ADVICE[pack]}, or full cards such as 7H"
    if pack is Pack.STANDARD and stray.startswith("1"):
        advice = ": a number for a court card could be its rank or its penalty; write J, Q, K or A"
    if stray and _RUN_OF_CARDS.search(word) and not word[1:].isdigit():
        place += len(pattern.findall(word.upper().partition(stray[0])[0]))
        return f"cannot read {stray[0]!r} in {quote(word)}, at card {place}{advice}"
    return f"cannot read {quote(word)} at card {place}{advice}"


def _check_one_notation(cards: list[str], pack: Pack) -> None:
    """Refuses two ways of writing plain cards, since one may be a separator or a full stop."""
    ways = {_MARKS.get(card): card for card in cards if card not in _COURTS[pack]}
    if len(ways) > 1:
        one, other, *_ = map(quote, ways.values())
        cause = f"mixes {one} with {other}, so it is unclear what is a card; keep to one notation"
        if pack is Pack.ITALIAN and not set(cards).isdisjoint("JQK"):
            cause += ". In the Italian pack J, Q and K are plain, and 1, 2 and 3 ask for cards"
        raise NotationError(cause, "deck")


def _check_word_processor(cards: list[str], pack: Pack) -> None:
    """Refuses long dashes and ellipses, unless whole packs show how many cards each stood for."""
    joined = set(cards).intersection(_LONG_DASHES + _ELLIPSIS)
    if joined and len(cards) % pack.size:
        mark = min(joined)
        raise NotationError(
            f"has {len(cards)} cards, not {pack.size}, and {mark!r}, which a word processor makes "
            f"of several characters; type {_MARKS[mark]!r} for each plain card",
            "deck",
        )
