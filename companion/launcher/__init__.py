"""Starting a live run, keeping it alive and stopping it. Imports no ROS. Internal."""
