<?xml version="1.0"?>
<package format="3">
  <name>chess_buddy</name>
  <version>0.1.0</version>
  <description>A robot companion that plays chess with a child, notices how the child feels and learns what helps.</description>
  <maintainer email="maintainers@chess-buddy.invalid">Chess Buddy maintainers</maintainer>
  <license>GPL-3.0-or-later</license>

  <buildtool_depend>ament_cmake</buildtool_depend>
  <buildtool_depend>ament_cmake_python</buildtool_depend>
  <buildtool_depend>rosidl_default_generators</buildtool_depend>

  <exec_depend>rosidl_default_runtime</exec_depend>
  <exec_depend>rclpy</exec_depend>

  <member_of_group>rosidl_interface_packages</member_of_group>
  <export>
    <build_type>ament_cmake</build_type>
  </export>
</package>
