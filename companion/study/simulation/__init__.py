"""Simulated children. Nothing here is measured on real ones."""
