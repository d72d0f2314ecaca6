from .state cimport Deal, State
from .tree cimport NodeId, Tree

cdef list winning_line(const Deal* deal, const State* start, const Tree* tree, NodeId last)
cdef list line_to(const Deal* deal, const State* start, const Tree* tree, NodeId node)
