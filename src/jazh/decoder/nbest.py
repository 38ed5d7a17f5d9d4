"""The best derivations with distinct outputs, by an exact A* search backwards through the search graph.

A partial derivation is a hypothesis with the phrases after it. Two with the same hypothesis and the
same words after it lead to the same outputs, so only the first, which is the better, is followed.
"""

import heapq

import numpy as np

from jazh.decoder.options import Options
from jazh.decoder.search import NONE, Graph
from jazh.kernels.compiled import inline, step
from jazh.kernels.intmap import add, mix, new_map, with_room

STEPS_PER_PHRASE = 50  # the search gives up after this many steps per wanted derivation and token


@inline
def _prepend(options: Options, option: int, suffix: int) -> int:
    """The hash of a run of words, with an option's words put before it."""
    for place in range(options.options[option].end_word - 1, options.options[option].first_word - 1, -1):
        suffix = suffix * 0x5851F42D4C957F2D + options.words[place].token + 1
    return suffix


@step
def best_derivations(options: Options, graph: Graph, wanted: int) -> tuple[list[int], list[int]]:
    """The options of all derivations end to end, best derivation first, and how many each has."""
    hypotheses, stacks, arcs = graph
    chosen, sizes = [0][:0], [0][:0]
    if not len(options.spans):
        return chosen, [0]
    # (minus the best total, arc to take next, the link of the phrase after it, a hash of the words after it)
    agenda = [(-final.score, np.int64(final.arc), NONE, 0) for final in hypotheses[stacks[-2] : stacks[-1]]]
    heapq.heapify(agenda)
    links = [(0, 0)][:0]  # (option, the link after it)
    followed = new_map(len(options.spans))
    while agenda and len(sizes) < wanted and len(links) < STEPS_PER_PHRASE * wanted * len(options.spans):
        cost, number, link, suffix = heapq.heappop(agenda)
        followed = with_room(followed, len(links) + len(options.spans))
        while number != NONE:
            arc = arcs[number]
            if arc.next != NONE and wanted > 1:
                heapq.heappush(
                    agenda, (cost + arc.score - arcs[arc.next].score, np.int64(arc.next), link, suffix)
                )
            suffix = _prepend(options, arc.option, suffix)
            links.append((np.int64(arc.option), link))  # type: ignore[arg-type]
            link = len(links) - 1
            if not add(followed, mix(mix(suffix) + arc.previous), 1):
                break
            number = np.int64(hypotheses[arc.previous].arc)
        else:
            before = len(chosen)
            while link != NONE:
                option, link = links[link]
                chosen.append(option)
            sizes.append(len(chosen) - before)
    return chosen, sizes
