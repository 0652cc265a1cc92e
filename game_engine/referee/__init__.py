"""The rules of a game between child and buddy, apart from any engine. Internal."""
