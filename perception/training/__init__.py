"""Fits the models, validates them with whole people held out, and writes their cards. Internal."""
