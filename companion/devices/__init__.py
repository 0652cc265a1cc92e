"""The hardware beside the computer: the chessboard, robot bodies and the voice."""
