"""The ROS 2 nodes: thin shells around stages and devices. Only these import rclpy. Internal."""
