"""What requests may hold and what answers hold, one module for each group of routes."""
