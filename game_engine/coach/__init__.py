"""What a teacher would say of a move, with the line that proves it."""
