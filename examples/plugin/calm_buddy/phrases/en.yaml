breathe:
  - Let's take $count slow breaths together. In, and out.
  - There is no hurry, $name. Take $count slow breaths with me.
