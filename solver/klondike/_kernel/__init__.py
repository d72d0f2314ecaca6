"""The compiled Klondike search. docs/search.md explains it; cards.pxd is the place to start."""
