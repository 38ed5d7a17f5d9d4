"""Turn pip's installation report, on standard input, into the lock file that the argument names."""

import json
import sys
from pathlib import Path

KENLM = "kenlm=={}; python_version < '3.13'\nufal-kenlm; python_version >= '3.13'"
# These belong to one platform's build of PyTorch, which pins them itself.
UNPINNED = ("jazh", "pip", "nvidia-", "cuda-", "triton")


def main(lock: Path) -> None:
    lines = ["# Written by `make lock`."]
    packages = [item["metadata"] for item in json.load(sys.stdin)["install"]]
    for name, version in sorted((one["name"].lower(), one["version"].split("+")[0]) for one in packages):
        if not name.startswith(UNPINNED):
            lines.append(KENLM.format(version) if name == "kenlm" else f"{name}=={version}")
    lock.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
