"""The stages without ROS, on a simulated clock."""
