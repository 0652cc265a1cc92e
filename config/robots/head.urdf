<?xml version="1.0"?>
<!-- The buddy's 13-joint head. x is forwards, y its left and z up. Limits are those of head.yaml. -->
<robot name="chess_buddy_head">
  <material name="shell"><color rgba="0.98 0.78 0.25 1"/></material>
  <material name="white"><color rgba="1 1 1 1"/></material>
  <material name="dark"><color rgba="0.15 0.12 0.1 1"/></material>
  <material name="lip"><color rgba="0.8 0.2 0.2 1"/></material>

  <link name="base_link">
    <visual>
      <origin xyz="0 0 0.01"/><geometry><cylinder radius="0.09" length="0.02"/></geometry><material name="dark"/>
    </visual>
  </link>

  <link name="body_link">
    <visual>
      <origin xyz="0 0 0.06"/><geometry><cylinder radius="0.07" length="0.12"/></geometry><material name="shell"/>
    </visual>
  </link>
  <joint name="body" type="revolute">
    <parent link="base_link"/><child link="body_link"/>
    <origin xyz="0 0 0.02"/><axis xyz="0 0 1"/>
    <limit lower="-0.6" upper="0.6" velocity="1.2" effort="2"/>
  </joint>

  <link name="neck_link">
    <visual>
      <origin xyz="0 0 0.09"/><geometry><sphere radius="0.1"/></geometry><material name="shell"/>
    </visual>
  </link>
  <joint name="neck" type="revolute">
    <parent link="body_link"/><child link="neck_link"/>
    <origin xyz="0 0 0.13"/><axis xyz="0 -1 0"/>
    <limit lower="-0.35" upper="0.35" velocity="1.2" effort="2"/>
  </joint>

  <link name="eyes_tilt_link"/>
  <joint name="eyes_tilt" type="revolute">
    <parent link="neck_link"/><child link="eyes_tilt_link"/>
    <origin xyz="0.08 0 0.115"/><axis xyz="0 -1 0"/>
    <limit lower="-0.4" upper="0.4" velocity="4" effort="0.2"/>
  </joint>

  <link name="eye_left_link">
    <visual>
      <origin xyz="0 0 0"/><geometry><sphere radius="0.022"/></geometry><material name="white"/>
    </visual>
    <visual>
      <origin xyz="0.016 0 0"/><geometry><sphere radius="0.009"/></geometry><material name="dark"/>
    </visual>
  </link>
  <joint name="eye_left" type="revolute">
    <parent link="eyes_tilt_link"/><child link="eye_left_link"/>
    <origin xyz="0 0.035 0"/><axis xyz="0 0 1"/>
    <limit lower="-0.5" upper="0.5" velocity="5" effort="0.2"/>
  </joint>

  <link name="lid_left_link">
    <visual>
      <origin xyz="0.015 0 0.019" rpy="0 -0.9 0"/><geometry><box size="0.004 0.046 0.034"/></geometry><material name="shell"/>
    </visual>
  </link>
  <joint name="lid_left" type="revolute">
    <parent link="neck_link"/><child link="lid_left_link"/>
    <origin xyz="0.08 0.035 0.115"/><axis xyz="0 -1 0"/>
    <limit lower="-0.9" upper="0.4" velocity="10" effort="0.2"/>
  </joint>

  <link name="brow_left_link">
    <visual>
      <origin xyz="0 0 0"/><geometry><box size="0.006 0.045 0.007"/></geometry><material name="dark"/>
    </visual>
  </link>
  <joint name="brow_left" type="revolute">
    <parent link="neck_link"/><child link="brow_left_link"/>
    <origin xyz="0.08 0.035 0.152"/><axis xyz="-1 0 0"/>
    <limit lower="-0.5" upper="0.5" velocity="4" effort="0.2"/>
  </joint>

  <link name="lip_upper_left_link">
    <visual>
      <origin xyz="0 -0.02 0"/><geometry><box size="0.006 0.042 0.006"/></geometry><material name="lip"/>
    </visual>
  </link>
  <joint name="lip_upper_left" type="revolute">
    <parent link="neck_link"/><child link="lip_upper_left_link"/>
    <origin xyz="0.096 0.04 0.056"/><axis xyz="1 0 0"/>
    <limit lower="-0.6" upper="0.6" velocity="5" effort="0.2"/>
  </joint>

  <link name="lip_lower_left_link">
    <visual>
      <origin xyz="0 -0.02 0"/><geometry><box size="0.006 0.042 0.006"/></geometry><material name="lip"/>
    </visual>
  </link>
  <joint name="lip_lower_left" type="revolute">
    <parent link="neck_link"/><child link="lip_lower_left_link"/>
    <origin xyz="0.096 0.04 0.049"/><axis xyz="1 0 0"/>
    <limit lower="-0.6" upper="0.9" velocity="6" effort="0.2"/>
  </joint>

  <link name="eye_right_link">
    <visual>
      <origin xyz="0 0 0"/><geometry><sphere radius="0.022"/></geometry><material name="white"/>
    </visual>
    <visual>
      <origin xyz="0.016 0 0"/><geometry><sphere radius="0.009"/></geometry><material name="dark"/>
    </visual>
  </link>
  <joint name="eye_right" type="revolute">
    <parent link="eyes_tilt_link"/><child link="eye_right_link"/>
    <origin xyz="0 -0.035 0"/><axis xyz="0 0 1"/>
    <limit lower="-0.5" upper="0.5" velocity="5" effort="0.2"/>
  </joint>

  <link name="lid_right_link">
    <visual>
      <origin xyz="0.015 0 0.019" rpy="0 -0.9 0"/><geometry><box size="0.004 0.046 0.034"/></geometry><material name="shell"/>
    </visual>
  </link>
  <joint name="lid_right" type="revolute">
    <parent link="neck_link"/><child link="lid_right_link"/>
    <origin xyz="0.08 -0.035 0.115"/><axis xyz="0 -1 0"/>
    <limit lower="-0.9" upper="0.4" velocity="10" effort="0.2"/>
  </joint>

  <link name="brow_right_link">
    <visual>
      <origin xyz="0 0 0"/><geometry><box size="0.006 0.045 0.007"/></geometry><material name="dark"/>
    </visual>
  </link>
  <joint name="brow_right" type="revolute">
    <parent link="neck_link"/><child link="brow_right_link"/>
    <origin xyz="0.08 -0.035 0.152"/><axis xyz="1 0 0"/>
    <limit lower="-0.5" upper="0.5" velocity="4" effort="0.2"/>
  </joint>

  <link name="lip_upper_right_link">
    <visual>
      <origin xyz="0 0.02 0"/><geometry><box size="0.006 0.042 0.006"/></geometry><material name="lip"/>
    </visual>
  </link>
  <joint name="lip_upper_right" type="revolute">
    <parent link="neck_link"/><child link="lip_upper_right_link"/>
    <origin xyz="0.096 -0.04 0.056"/><axis xyz="-1 0 0"/>
    <limit lower="-0.6" upper="0.6" velocity="5" effort="0.2"/>
  </joint>

  <link name="lip_lower_right_link">
    <visual>
      <origin xyz="0 0.02 0"/><geometry><box size="0.006 0.042 0.006"/></geometry><material name="lip"/>
    </visual>
  </link>
  <joint name="lip_lower_right" type="revolute">
    <parent link="neck_link"/><child link="lip_lower_right_link"/>
    <origin xyz="0.096 -0.04 0.049"/><axis xyz="-1 0 0"/>
    <limit lower="-0.6" upper="0.9" velocity="6" effort="0.2"/>
  </joint>

  <!-- Mock hardware, so that the controller runs with no head. Name your own plugin here. -->
  <ros2_control name="head" type="system">
    <hardware><plugin>mock_components/GenericSystem</plugin></hardware>
    <joint name="brow_left"><command_interface name="position"/><state_interface name="position"/></joint>
    <joint name="brow_right"><command_interface name="position"/><state_interface name="position"/></joint>
    <joint name="lid_left"><command_interface name="position"/><state_interface name="position"/></joint>
    <joint name="lid_right"><command_interface name="position"/><state_interface name="position"/></joint>
    <joint name="eye_left"><command_interface name="position"/><state_interface name="position"/></joint>
    <joint name="eye_right"><command_interface name="position"/><state_interface name="position"/></joint>
    <joint name="eyes_tilt"><command_interface name="position"/><state_interface name="position"/></joint>
    <joint name="lip_upper_left"><command_interface name="position"/><state_interface name="position"/></joint>
    <joint name="lip_upper_right"><command_interface name="position"/><state_interface name="position"/></joint>
    <joint name="lip_lower_left"><command_interface name="position"/><state_interface name="position"/></joint>
    <joint name="lip_lower_right"><command_interface name="position"/><state_interface name="position"/></joint>
    <joint name="neck"><command_interface name="position"/><state_interface name="position"/></joint>
    <joint name="body"><command_interface name="position"/><state_interface name="position"/></joint>
  </ros2_control>
</robot>
