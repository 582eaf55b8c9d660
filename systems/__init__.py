"""The rules: esper processors, the steps that they leave on the agenda, and numba kernels."""
