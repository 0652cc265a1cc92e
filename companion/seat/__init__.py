"""A seat is one buddy with one child: its namespace, its settings, and when its games begin and end."""
