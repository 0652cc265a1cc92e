# Pollen Robotics' Reachy Mini. Metres and radians, and those a second. It has no face, so the antennas
# rise with a smile and droop with worry, the head does what the eyes would, and it bobs as it speaks.
# The limits lie well inside the makers': 40 degrees of pitch and roll, and 65 between head and body.
version: 1
driver: reachy_mini
joints:
  x: {min: -0.008, max: 0.008, speed: 0.05, follows: {lid_left: -0.003, lid_right: -0.003}}
  y: {min: 0, max: 0, speed: 0.05}
  z: {min: -0.012, max: 0.01, speed: 0.06, follows: {lid_left: 0.004, lid_right: 0.004, speech: 0.003}}
  roll: {min: -0.2, max: 0.2, speed: 1, follows: {brow_left: 0.15, brow_right: -0.15}}
  # Positive pitch looks down.
  pitch: {min: -0.3, max: 0.35, speed: 1.2, follows: {neck: -0.28, eyes_tilt: -0.1, speech: -0.04}}
  # The head's yaw is measured from the table, not from the body.
  yaw: {min: -0.6, max: 0.6, speed: 1.5, follows: {body: 0.45, eye_left: 0.1, eye_right: 0.1}}
  body_yaw: {min: -0.4, max: 0.4, speed: 1, follows: {body: 0.35}}
  # 0 is upright, where an antenna trembles; away from 0 it falls outwards.
  right_antenna:
    {min: -2.4, rest: -0.6, max: -0.17, speed: 5,
     follows: {lip_upper_right: 0.8, brow_right: -0.7, lid_right: 0.4}}
  left_antenna:
    {min: 0.17, rest: 0.6, max: 2.4, speed: 5,
     follows: {lip_upper_left: -0.8, brow_left: 0.7, lid_left: -0.4}}
