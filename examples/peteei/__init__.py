"""PETEEI, the pet of the FLAME paper. Its numbers and most of its rules are ours: the paper prints few."""
