"""How many threads the numerical libraries get."""

# Our matrices are small: a pool makes them three times slower, and makes sums depend on the machine.
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
