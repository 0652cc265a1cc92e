"""How the buddy feels about the game."""
