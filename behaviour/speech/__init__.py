"""All that the buddy says."""
