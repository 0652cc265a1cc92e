"""Recordings: rosbag2 folders, written and read without ROS."""
