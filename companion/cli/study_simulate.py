def add_steps(steps):
    pass
