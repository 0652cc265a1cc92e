"""How the dataclasses of `buddy_types` map to ROS message types. Needs no ROS. Internal."""
