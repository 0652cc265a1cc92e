# Our 13-joint head (head.urdf), under ros2_control. Radians, and radians a second.
version: 1
driver: trajectory
topic: /head_controller/joint_trajectory
joints:
  brow_left: {min: -0.5, max: 0.5, speed: 4, follows: {brow_left: 0.5}}
  brow_right: {min: -0.5, max: 0.5, speed: 4, follows: {brow_right: 0.5}}
  lid_left: {min: -0.9, max: 0.4, speed: 10, follows: {lid_left: 0.9, blink: -2}}
  lid_right: {min: -0.9, max: 0.4, speed: 10, follows: {lid_right: 0.9, blink: -2}}
  eye_left: {min: -0.5, max: 0.5, speed: 5, follows: {eye_left: 0.5}}
  eye_right: {min: -0.5, max: 0.5, speed: 5, follows: {eye_right: 0.5}}
  eyes_tilt: {min: -0.4, max: 0.4, speed: 4, follows: {eyes_tilt: 0.4}}
  lip_upper_left: {min: -0.6, max: 0.6, speed: 5, follows: {lip_upper_left: 0.5, speech: -0.1}}
  lip_upper_right: {min: -0.6, max: 0.6, speed: 5, follows: {lip_upper_right: 0.5, speech: -0.1}}
  lip_lower_left: {min: -0.6, max: 0.9, speed: 6, follows: {lip_lower_left: 0.5, speech: 0.4}}
  lip_lower_right: {min: -0.6, max: 0.9, speed: 6, follows: {lip_lower_right: 0.5, speech: 0.4}}
  neck: {min: -0.35, max: 0.35, speed: 1.2, follows: {neck: 0.35}}
  body: {min: -0.6, max: 0.6, speed: 1.2, follows: {body: 0.6}}
