"""Looking back over a game: the map step by step, and the charts."""
