version: 1
driver: trajectory
topic: /neck_controller/joint_trajectory
joints:
  pan: {min: -1.0, max: 1.0, speed: 1.5, follows: {body: 0.8, eye_left: 0.2}}
  tilt: {min: -0.3, rest: 0.1, max: 0.5, speed: 1.0, follows: {neck: -0.4, speech: 0.03}}
