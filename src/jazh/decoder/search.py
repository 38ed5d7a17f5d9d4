"""Stack decoding (Koehn 2010, chapter 6), with a stack for each number of translated source tokens.

An *edge* is a kept hypothesis together with a span that it may translate next. A stack is filled in four
steps:

1. Find the edges that would lead into it.
2. Put them in one queue. An edge's priority is what its next option would score: the hypothesis's score, the
   jump, the option's estimate, and the future cost of what is left. Take the best edge, move it on to its
   next option, and put it back, `beam` times.
3. Score those `beam` extensions exactly, with the language model in context, and recombine them.
4. Keep the best quarter.

This is cube pruning (Huang and Chiang 2007) with one dimension: Moses moves through a grid of hypotheses by
options and scores each cell as it goes, whereas every hypothesis here has an edge of its own, and the queue
runs on estimates alone. `beam` is the counterpart of Moses's pop limit.

Example, at beam 3. Edge A's options have the priorities -1, -4, -5, and edge B's have -2, -3. Step 2 takes
A1, B1 and B2. If A1 and B1 recombine in step 3, the stack gets two hypotheses, one of them with two arcs.

Two hypotheses recombine when every later score would be the same for both. That is so when they have the same
coverage, the same language model state and the same end of their last phrase; and, with lexicalised
reordering, the same forward scores and the same start of that phrase, if another could still swap with it.
"""

from typing import NamedTuple

import numpy as np

from jazh.align.entries import DISCONTINUOUS, MONOTONE, SWAP
from jazh.decoder import layout
from jazh.decoder.coverage import cover, future_cost, is_free, jump_value, orientation, span_bits, swap_value
from jazh.decoder.options import Options, WeightedModel
from jazh.kernels.bits import count_ones, trailing_zeros
from jazh.kernels.compiled import inline, step
from jazh.kernels.intmap import mix, pack
from jazh.lm.ngrams import END_WORD
from jazh.lm.table import advance, begin_state

NONE = -1
# Nothing is sorted exactly. Scores fall into equal buckets from the best one down, and all beyond the last
# bucket share it. The buckets span a multiple of the distance from the best score to the mean. The queue's
# span more, and a language model's typical loss besides, since an edge's later options fall below its first.
BUCKETS = 512
QUEUE_SPAN, QUEUE_LM_LOSS, STACK_SPAN = 3, 10, 2
KEPT_SHARE = 4  # one in this many scored hypotheses is extended

HYPOTHESIS = np.dtype(
    [
        ("key", np.int64),  # a hash of all that later scores depend on: equal keys recombine
        ("score", np.float64),
        ("window", np.int64),
        ("gap", np.int32),
        ("start", np.int32),  # of the last phrase; NONE where no phrase can swap with it
        ("end", np.int32),
        ("state", np.int32),
        ("arc", np.int32),  # the best way here
        ("future", np.float32),  # the future cost
        ("forward", np.float32, 3),
        ("slot", np.int32),  # in `Workspace.slots`
        ("bucket", np.int32),  # while its stack is pruned
    ]
)
# A way into a hypothesis. `next` is the next best way into the same one.
ARC = np.dtype([("score", np.float64), ("previous", np.int32), ("option", np.int32), ("next", np.int32)])
EDGE = np.dtype(
    [
        ("score", np.float64),  # of the hypothesis, the jump, and the forward reordering score
        ("window", np.int64),
        ("gap", np.int32),
        ("future", np.float32),
        ("priority", np.float32),
        ("hypothesis", np.int32),
        ("orientation", np.int32),
        ("first_place", np.int32),  # its range of `Options.ranked`, of which those before `place` are chosen
        ("place", np.int32),
        ("end_place", np.int32),
        ("next", np.int32),  # in its bucket
    ]
)


class Graph(NamedTuple):
    """Stack `n` is `hypotheses[stacks[n] : stacks[n + 1]]`. Hypothesis 0 is the empty one."""

    hypotheses: np.ndarray
    stacks: np.ndarray
    arcs: np.ndarray


class Workspace(NamedTuple):
    """Scratch space for filling one stack."""

    edges: np.ndarray
    buckets: np.ndarray  # a priority queue: each bucket's first edge
    candidates: np.ndarray  # HYPOTHESIS
    slots: np.ndarray  # a hash table from key to candidate
    starts: np.ndarray  # (gap, length): as window bits, where a span of this length with options may start


@inline
def _find_edges(model: WeightedModel, options: Options, graph: Graph, work: Workspace, stack: int) -> int:
    count, jump_weight = 0, model.weights[layout.DISTORTION]
    for length in range(1, min(stack + 1, options.spans.shape[1])):
        for number in range(graph.stacks[stack - length], graph.stacks[stack - length + 1]):
            hypothesis = graph.hypotheses[number]
            starts = work.starts[hypothesis.gap, length] & ~hypothesis.window
            while starts:
                offset = trailing_zeros(starts)
                starts &= starts - 1
                start = hypothesis.gap + offset
                jump = abs(start - hypothesis.end)
                if (hypothesis.window >> offset) & span_bits(length) or jump > model.distortion_limit:
                    continue
                edge, end = work.edges[count], start + length
                count += 1
                edge.hypothesis = number
                edge.orientation = orientation(hypothesis.start, hypothesis.end, start, end)
                edge.place, edge.end_place = options.spans[start, length, 0], options.spans[start, length, 1]
                edge.first_place = edge.place
                edge.score = hypothesis.score - jump_weight * jump + hypothesis.forward[edge.orientation]
                if len(options.jumps):
                    swap = swap_value(options.swaps, hypothesis.gap, hypothesis.window, start, end)
                    edge.score += jump_value(options.jumps, hypothesis.end, start) + swap
                edge.gap, edge.window = cover(hypothesis.gap, hypothesis.window, start, end)
                # Finishing takes a jump to the gap, and then over each token that is already translated.
                jumps_left = abs(end - edge.gap) + count_ones(edge.window)
                edge.future = future_cost(options, edge.gap, edge.window) - max(jump_weight, 0) * jumps_left
                edge.future += model.return_estimate * (jumps_left > 0)
                edge.priority = _priority(options, edge)
    return count


@inline
def _priority(options: Options, edge: np.record) -> float:
    option = options.options[options.ranked[edge.orientation, edge.place]]
    return edge.score + edge.future + option.estimate + option.backward[edge.orientation]


@inline
def _language_model(
    model: WeightedModel, options: Options, option: np.record, state: int
) -> tuple[float, int]:
    """Score words only until the context stops mattering."""
    total = 0.0
    for place in range(option.first_word, option.end_word):
        word = options.words[place]
        score, state = advance(model.lm, state, word.lm_word)
        total += score
        if state == word.state:
            return total + word.rest, option.state
    return total, state


@inline
def _extend(
    model: WeightedModel, options: Options, graph: Graph, edge: np.record, new: np.record, arc: np.record
) -> None:
    """Score the arc's option after the edge's hypothesis, into `new` and `arc`."""
    option = options.options[arc.option]
    state = graph.hypotheses[edge.hypothesis].state
    lm_score, new.state = _language_model(model, options, option, state)
    new.gap, new.window, new.end = edge.gap, edge.window, option.end
    new.start = option.start if is_free(edge.gap, edge.window, option.start - 1) else NONE
    # The future cost takes the best forward score among the orientations that are still possible.
    forward = option.forward[DISCONTINUOUS]
    forward = max(forward, option.forward[SWAP]) if new.start != NONE else forward
    forward = (
        max(forward, option.forward[MONOTONE]) if is_free(edge.gap, edge.window, option.end) else forward
    )
    new.future = edge.future + forward
    if edge.gap == len(options.spans):
        lm_score += advance(model.lm, new.state, END_WORD)[0]
        new.future = 0
    for kind in range(3):
        new.forward[kind] = option.forward[kind]
    gain = option.score + option.backward[edge.orientation] + model.weights[layout.LANGUAGE_MODEL] * lm_score
    new.score = arc.score = edge.score + gain
    # The key hashes what the module's docstring lists as needed to recombine.
    swappable = new.start + 1 if len(model.table.reordering) else 0
    new.key = mix(
        mix(option.forward_key + pack(new.state, new.end)) + mix(new.window) + pack(new.gap, swappable)
    )


@inline
def _recombine(graph: Graph, work: Workspace, count: int, arc: int) -> int:
    """File `candidates[count]`, or merge it into the candidate with its key. Returns the new count."""
    new, arcs = work.candidates[count], graph.arcs
    slot = new.key & (len(work.slots) - 1)
    while work.slots[slot] != NONE and work.candidates[work.slots[slot]].key != new.key:
        slot = (slot + 1) & (len(work.slots) - 1)
    if work.slots[slot] == NONE:
        work.slots[slot], new.slot, new.arc, arcs[arc].next = count, slot, arc, NONE
        return count + 1
    old = work.candidates[work.slots[slot]]
    if new.score > old.score:
        old.score, old.arc, arcs[arc].next = new.score, arc, old.arc
        return count
    better = old.arc
    while arcs[better].next != NONE and arcs[arcs[better].next].score >= new.score:
        better = arcs[better].next
    arcs[arc].next, arcs[better].next = arcs[better].next, arc
    return count


@inline
def _bucket(best: float, scale: float, value: float) -> int:
    return int(max(0.0, min((best - value) * scale, BUCKETS - 1)))


@inline
def _choose_options(model: WeightedModel, options: Options, work: Workspace, edges: int) -> None:
    """Advance the edges' `place` past the options of highest priority, as many as `work` has room for."""
    best, total = -np.inf, 0.0
    for edge in work.edges[:edges]:
        best, total = max(best, edge.priority), total + edge.priority
    scale = BUCKETS / (
        QUEUE_SPAN * (best - total / edges) + abs(model.weights[layout.LANGUAGE_MODEL]) * QUEUE_LM_LOSS + 1e-9
    )
    work.buckets[:] = NONE
    for number in range(edges):
        bucket = _bucket(best, scale, work.edges[number].priority)
        work.edges[number].next, work.buckets[bucket] = work.buckets[bucket], number
    room = len(work.candidates)
    for bucket in range(BUCKETS):
        while room and work.buckets[bucket] != NONE:
            number = work.buckets[bucket]
            edge = work.edges[number]
            work.buckets[bucket] = edge.next
            edge.place, room = edge.place + 1, room - 1
            if edge.place < edge.end_place:
                later = max(bucket, _bucket(best, scale, _priority(options, edge)))
                edge.next, work.buckets[later] = work.buckets[later], number


@inline
def _score_chosen(
    model: WeightedModel, options: Options, graph: Graph, work: Workspace, edges: int, arc: int
) -> int:
    """Write an arc for each chosen option, from `arc` on. Returns how many candidates they make."""
    count = 0
    for edge in work.edges[:edges]:
        for place in range(edge.first_place, edge.place):
            graph.arcs[arc].previous, graph.arcs[arc].option = (
                edge.hypothesis,
                options.ranked[edge.orientation, place],
            )
            _extend(model, options, graph, edge, work.candidates[count], graph.arcs[arc])
            count = _recombine(graph, work, count, arc)
            arc += 1
    return count


@inline
def _keep_best(graph: Graph, work: Workspace, count: int, room: int, stack: int) -> None:
    """Histogram pruning: move the best candidates, `room` at most, to their stack."""
    best, total = -np.inf, 0.0
    for candidate in work.candidates[:count]:
        best, total = (
            max(best, candidate.score + candidate.future),
            total + candidate.score + candidate.future,
        )
        work.slots[candidate.slot] = NONE
    scale = BUCKETS / (STACK_SPAN * (best - total / count) + 1e-9)
    work.buckets[:] = 0
    for candidate in work.candidates[:count]:
        candidate.bucket = _bucket(best, scale, candidate.score + candidate.future)
        work.buckets[candidate.bucket] += 1
    last = 0
    while last < BUCKETS - 1 and work.buckets[last] < room:
        room -= work.buckets[last]
        last += 1
    size = graph.stacks[stack]
    for candidate in work.candidates[:count]:
        if candidate.bucket < last or (candidate.bucket == last and room > 0):
            room -= candidate.bucket == last
            graph.hypotheses[size] = candidate
            size += 1
    graph.stacks[stack + 1] = size


@inline
def _fill_stacks(model: WeightedModel, options: Options, graph: Graph, work: Workspace, kept: int) -> None:
    beam, tokens = len(work.candidates), len(options.spans)
    for stack in range(1, tokens + 1):
        edges = _find_edges(model, options, graph, work, stack)
        _choose_options(model, options, work, edges)
        count = _score_chosen(model, options, graph, work, edges, (stack - 1) * beam)
        _keep_best(graph, work, count, kept if stack < tokens else beam, stack)


@step
def search(model: WeightedModel, options: Options, beam: int) -> Graph:
    tokens, lengths, limit = len(options.spans), options.spans.shape[1], model.distortion_limit
    kept, slots = (beam + KEPT_SHARE - 1) // KEPT_SHARE, 16
    while slots < 4 * beam:
        slots *= 2
    starts = np.zeros((tokens + 1, lengths), np.int64)
    for gap in range(tokens):
        for length in range(1, lengths):
            # A phrase that leaves a gap must end within the limit of it.
            for offset in range(min(max(1, limit - length + 1), tokens - gap)):
                starts[gap, length] |= np.int64(options.spans[gap + offset, length, 1] > 0) << offset
    work = Workspace(
        np.empty(kept * lengths * min(limit + 1, tokens), EDGE),
        np.empty(BUCKETS, np.int32),
        np.empty(beam, HYPOTHESIS),
        np.full(slots, NONE, np.int32),
        starts,
    )
    graph = Graph(
        np.empty(1 + tokens * kept + beam, HYPOTHESIS),
        np.zeros(tokens + 2, np.int64),
        np.empty(tokens * beam, ARC),
    )
    graph.hypotheses[0], graph.stacks[1] = np.zeros(1, HYPOTHESIS)[0], 1
    empty = graph.hypotheses[0]
    empty.start, empty.arc, empty.state = NONE, NONE, begin_state(model.lm)
    _fill_stacks(model, options, graph, work, kept)
    return graph
