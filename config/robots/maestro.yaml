# The same head, built from hobby servos on a Mini Maestro 18. Microseconds of pulse, and those a second.
# Every linkage differs: copy this file, and find each servo's own limits before it drives anything.
# A servo that is mounted the other way round takes weights of the other sign, as the right ones do here.
version: 1
driver: maestro
joints:
  brow_left:
    {channel: 0, min: 1250, rest: 1500, max: 1750, speed: 2000, follows: {brow_left: 250}}
  brow_right:
    {channel: 1, min: 1250, rest: 1500, max: 1750, speed: 2000, follows: {brow_right: -250}}
  lid_left:
    {channel: 2, min: 1050, rest: 1500, max: 1700, speed: 5000, follows: {lid_left: 450, blink: -1000}}
  lid_right:
    {channel: 3, min: 1300, rest: 1500, max: 1950, speed: 5000, follows: {lid_right: -450, blink: 1000}}
  eye_left:
    {channel: 4, min: 1250, rest: 1500, max: 1750, speed: 2500, follows: {eye_left: 250}}
  eye_right:
    {channel: 5, min: 1250, rest: 1500, max: 1750, speed: 2500, follows: {eye_right: 250}}
  eyes_tilt:
    {channel: 6, min: 1300, rest: 1500, max: 1700, speed: 2000, follows: {eyes_tilt: 200}}
  lip_upper_left:
    {channel: 7, min: 1200, rest: 1500, max: 1800, speed: 2500, follows: {lip_upper_left: 250, speech: -50}}
  lip_upper_right:
    {channel: 8, min: 1200, rest: 1500, max: 1800, speed: 2500, follows: {lip_upper_right: -250, speech: 50}}
  lip_lower_left:
    {channel: 9, min: 1200, rest: 1500, max: 1950, speed: 3000, follows: {lip_lower_left: 250, speech: 200}}
  lip_lower_right:
    {channel: 10, min: 1050, rest: 1500, max: 1800, speed: 3000, follows: {lip_lower_right: -250, speech: -200}}
  neck:
    {channel: 11, min: 1325, rest: 1500, max: 1675, speed: 600, follows: {neck: 175}}
  body:
    {channel: 12, min: 1200, rest: 1500, max: 1800, speed: 600, follows: {body: 300}}
