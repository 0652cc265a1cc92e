"""Each paper's own test world, built on the public API of `emotion_core`."""
