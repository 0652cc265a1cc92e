# The 13 joints of the face, each from -1 to 1 and at rest at 0. Left is the buddy's own left.
# Generated from buddy_types/expression.py, which explains each field.

float64 brow_left
float64 brow_right
float64 lid_left
float64 lid_right
float64 eye_left
float64 eye_right
float64 eyes_tilt
float64 lip_upper_left
float64 lip_upper_right
float64 lip_lower_left
float64 lip_lower_right
float64 neck
float64 body
