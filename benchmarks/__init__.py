"""Timings beside the original tools, and at other sizes. See docs/performance.md."""
