"""No module imports itself by way of others, not even inside a function."""

from graphlib import TopologicalSorter

import grimp


def test_there_is_no_circle_of_imports():
    graph = grimp.build_graph("service", "workers", "solver", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    # The package names the library's functions only for type checkers, and loads them on first use.
    imports["solver"].remove("solver._library")
    # grimp cannot see the compiled _shuffles, and takes it for a name in its package's __init__.py.
    imports["solver.klondike.formats.numbered"].remove("solver.klondike.formats")
    order = list(TopologicalSorter(imports).static_order())  # A circle raises CycleError.
    assert order.index("solver.cards") < order.index("solver.klondike.position")
