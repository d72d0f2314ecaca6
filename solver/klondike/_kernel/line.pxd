from .search cimport Search

cdef list winning_line(Search* search)
