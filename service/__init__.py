"""The ways in to dealwise: the HTTP API and the command line."""
