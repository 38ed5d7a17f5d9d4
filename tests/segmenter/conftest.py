import pytest
import torch
from toy import write_toy

from jazh.files import read_lines
from jazh.segmenter.gold import parse_gold


@pytest.fixture(scope="package")
def gold(tmp_path_factory):
    torch.set_num_threads(1)
    return parse_gold(read_lines(write_toy(tmp_path_factory.mktemp("toy")).parent / "words.txt"), "toy")[:600]
