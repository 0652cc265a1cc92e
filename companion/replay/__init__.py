"""Running recordings through the stages again. No replay opens the profile store."""
