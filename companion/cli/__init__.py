"""The `chess-buddy` command. Internal: rely on the commands, not on these modules."""
