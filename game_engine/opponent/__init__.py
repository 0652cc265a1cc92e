"""The buddy as a player: its levels, and its deliberately weak move."""
