"""What the Numba kernels of all stages share."""
