"""A run's results as one page, and as tables and plots to take away."""
