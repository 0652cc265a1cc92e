"""Children's profiles in SQLite. In a live run the store node alone writes."""
