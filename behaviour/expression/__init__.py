"""From what the buddy feels to the pose of its face."""
