"""The parts that networks share, against torch's own."""

import numpy as np
import pytest
import torch
from torch import nn
from torch.nn import functional

from jazh import JazhError
from jazh.neural.blocks import Block, KeysValues, KeyValueCache, attend
from jazh.neural.buckets import buckets
from jazh.neural.checkpoint import Checkpoint
from jazh.neural.devices import mixed_precision
from jazh.neural.dropout import dropout
from jazh.neural.optimizers import Adam, Muon
from jazh.neural.training import Schedule


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(1)


def test_attention_for_one_query_equals_torchs():
    queries, seen = torch.randn(7, 2, 1, 8), KeysValues(*torch.randn(2, 7, 2, 5, 8))
    visible = torch.rand(7, 1, 1, 5) < 0.6
    visible[..., 0] = True
    for mask in (visible, None):
        expected = functional.scaled_dot_product_attention(queries, *seen, mask)
        torch.testing.assert_close(attend(queries, seen, mask), expected)


def test_a_block_gives_the_same_with_a_cache():
    block, states, cache = Block(8, 2, 16, cross=True), torch.randn(3, 20, 8), KeyValueCache(20)
    source = block.read(torch.randn(3, 4, 8), torch.arange(4).expand(3, 1, 1, 4) < 3)
    with torch.no_grad():
        steps = [block(state, source=source, cache=cache) for state in states.split(1, 1)]
        torch.testing.assert_close(torch.cat(steps, 1), block(states, source=source))


@pytest.mark.parametrize(
    ("ours", "theirs", "tolerance"),
    [
        (Adam, lambda *given: torch.optim.Adam(*given, betas=(0.9, 0.98)), 1e-5),
        # torch's Muon works in bfloat16.
        (Muon, lambda *given: torch.optim.Muon(*given, 0.05, adjust_lr_fn="match_rms_adamw"), 5e-3),
    ],
)
def test_optimizers_equal_torchs(ours, theirs, tolerance):
    first = [nn.Parameter(torch.randn(shape)) for shape in ((8, 16), (16, 8), (8, 24), (64, 96))]
    second = [nn.Parameter(matrix.detach().clone()) for matrix in first]
    optimizer, reference = ours(first, 0.2), theirs(second, 0.1)
    for _ in range(5):
        for one, other in zip(first, second, strict=True):
            other.grad = torch.randn_like(one)
            one.grad = other.grad.clone()
        optimizer.step(0.5)
        reference.step()
    torch.testing.assert_close(first, second, rtol=0, atol=tolerance)


def test_adam_on_sparse_gradients_equals_torchs(device):
    first, second = (
        nn.Embedding.from_pretrained(torch.ones(9, 4, device=device), False, sparse=True) for _ in range(2)
    )
    optimizer = Adam(first.parameters(), 0.1)
    reference = torch.optim.SparseAdam(second.parameters(), 0.1, betas=(0.9, 0.98))
    for rows in torch.randint(8, (5, 4)).to(device):
        for embedding in (first, second):
            embedding(rows).square().sum().backward()
        optimizer.step(1)
        reference.step()
        reference.zero_grad()
    torch.testing.assert_close(first.weight, second.weight)
    assert first.weight[8].tolist() == [1] * 4


def test_dropout_keeps_its_rate_and_the_mean():
    dropped = dropout(torch.ones(1001, 99), 0.25)
    assert dropped.unique().tolist() == pytest.approx([0, 4 / 3])
    assert float((dropped == 0).float().mean()) == pytest.approx(0.25, abs=0.01)


def test_buckets_hold_each_sequence_once_within_the_limit():
    lengths = np.random.default_rng(1).integers(1, 80, 500)
    groups = buckets(lengths, 64, np.random.default_rng(2))
    assert sorted(np.concatenate(groups)) == list(range(500))
    assert all(len(group) == 1 or len(group) * (lengths[group].max() + 1) <= 64 for group in groups)
    assert len(groups) == len(buckets(lengths, 64)) < 500


def test_the_rate_rises_holds_and_falls():
    shares = [Schedule(10, 10, warm_up=0.2, decay=0.5).share(update, []) for update in range(1, 11)]
    assert shares == pytest.approx([0.25, 0.75, 1, 1, 1, 0.9, 0.7, 0.5, 0.3, 0.1])


@pytest.mark.parametrize(
    ("in_hardware", "width", "expected"),
    [(True, 768, torch.bfloat16), (True, 32, torch.float32), (False, 768, torch.float32)],
)
def test_a_cpu_uses_bfloat16_only_where_it_is_faster(monkeypatch, in_hardware, width, expected):
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: in_hardware)
    with mixed_precision(torch.device("cpu"), width):
        assert (torch.ones(2, 2) @ torch.ones(2, 2)).dtype == expected


def test_a_damaged_checkpoint_is_named(tmp_path):
    checkpoint, state = Checkpoint(tmp_path / "checkpoint", "run"), [torch.ones(100)]
    checkpoint.save(state, [{"update": 1}])
    checkpoint.path.write_bytes(checkpoint.path.read_bytes()[:-1])
    with pytest.raises(JazhError, match="checkpoint is damaged"):
        checkpoint.resume(state)
