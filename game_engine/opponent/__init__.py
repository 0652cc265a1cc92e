"""The buddy as a player: its levels, how it adapts within a game, and its deliberately weak move."""
