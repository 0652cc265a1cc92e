"""From camera frames to face features and valence."""
