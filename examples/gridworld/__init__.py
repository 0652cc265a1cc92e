"""The gridworld of van Kesteren et al. Its sizes, rates and five of its formulas are ours."""
