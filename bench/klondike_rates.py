"""How many deals are winnable under each rule set: python -m bench.klondike_rates

Every deal is solved afresh under every rule set, and the verdicts are checked against each other.
"""

import argparse
import sys
import time
from collections.abc import Iterator
from itertools import permutations
from math import inf

from solver.budget import Budget
from solver.klondike.formats.numbered import deal_numbered
from solver.klondike.game import Game
from solver.klondike.rules import MAX_DRAW, Rules
from solver.klondike.solve import Goal, solve
from solver.klondike.verdict import Verdict
from solver.statistics import interval_with_undecided

_DRAWS = range(1, MAX_DRAW + 1)
# Blake and Gent, arXiv 1906.12314, table 3: percent winnable at draws 1 to 7.
_PUBLISHED_ROWS = {
    True: (90.480, 88.620, 81.945, 69.337, 53.434, 35.854, 23.779),
    False: (90.204, 88.289, 81.524, 68.723, 52.638, 34.982, 22.952),
}
_PUBLISHED = {
    Rules(draw, foundation_to_tableau=back): percent
    for back, row in _PUBLISHED_ROWS.items()
    for draw, percent in zip(_DRAWS, row, strict=True)
}
_RULE_SETS = (
    *_PUBLISHED,
    *(Rules(draw, None, False, back) for back in (True, False) for draw in (1, 3)),
    *(Rules(draw, None, False, False) for draw in (2, 4, 5, 6, 7)),
    *(Rules(draw, passes) for draw in (1, 3) for passes in (1, 2, 3)),
    Rules(3, 3, False, False),
)


def allows_all_of(loose: Rules, strict: Rules) -> bool:
    """Whether every win under `strict` is a win under `loose`."""
    passes = (loose.passes or inf) >= (strict.passes or inf)
    draws = loose.draw == strict.draw or (loose.passes is None and strict.draw % loose.draw == 0)
    return (
        passes
        and draws
        and loose.partial_runs >= strict.partial_runs
        and loose.foundation_to_tableau >= strict.foundation_to_tableau
    )


def contradictions(verdicts: dict[Rules, list[Verdict]]) -> Iterator[str]:
    for loose, strict in permutations(verdicts, 2):
        if allows_all_of(loose, strict):
            for number, pair in enumerate(zip(verdicts[loose], verdicts[strict], strict=True), 1):
                if pair == (Verdict.UNWINNABLE, Verdict.WINNABLE):
                    yield f"solvitaire:{number} is lost under {loose} and won under {strict}"


def row(rules: Rules, verdicts: list[Verdict], seconds: float) -> str:
    won, undecided = verdicts.count(Verdict.WINNABLE), verdicts.count(Verdict.UNKNOWN)
    interval = interval_with_undecided(won, undecided, len(verdicts))
    cells = (
        rules.draw,
        rules.passes or "any",
        "yes" if rules.partial_runs else "no",
        "yes" if rules.foundation_to_tableau else "no",
        f"{won / len(verdicts):.2%}",
        " to ".join(f"{100 * end:.2f}" for end in interval),
        f"{_PUBLISHED[rules]:.2f}%" if rules in _PUBLISHED else "",
        undecided,
        f"{1000 * seconds / len(verdicts):.2g} ms",
    )
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=10_000, help="deals, from solvitaire:1")
    parser.add_argument("--seconds", type=float, default=10, help="the limit for each solve")
    parser.add_argument("--published", action="store_true", help="only the published rule sets")
    args = parser.parse_args()
    deals = [deal_numbered("solvitaire", number) for number in range(1, args.count + 1)]
    budget = Budget(seconds=args.seconds)

    print("| Draw | Passes | Partial runs | Cards back | Winnable | 95% interval ", end="")
    print("| Published | Undecided | Mean CPU |", "|---" * 9 + "|", sep="\n")
    verdicts = {}
    for rules in _PUBLISHED if args.published else _RULE_SETS:
        start = time.process_time()
        verdicts[rules] = [solve(Game(deal, rules), Goal.VERDICT, budget).verdict for deal in deals]
        print(row(rules, verdicts[rules], time.process_time() - start), flush=True)
    if found := list(contradictions(verdicts)):
        sys.exit("\n".join(found))
    pairs = sum(allows_all_of(*pair) for pair in permutations(verdicts, 2))
    print(f"No contradiction between {pairs} pairs of rule sets.")


if __name__ == "__main__":
    main()
