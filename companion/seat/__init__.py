"""One child's place: its namespace, its settings, and when its games begin and end."""
