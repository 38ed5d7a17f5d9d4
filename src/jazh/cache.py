"""Where downloads and compiled kernels are kept between runs."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    return Path(os.environ.get("JAZH_CACHE") or user_cache_path("jazh")).absolute()
