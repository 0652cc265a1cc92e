"""Benchmarks: each module measures the targets of one area. Internal."""
