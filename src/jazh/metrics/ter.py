"""Translation edit rate (Snover et al. 2006).

It follows the algorithm of Tercom, by Matthew Snover, with the limits and tie-breaks of sacreBLEU's version,
and gives sacreBLEU's values. The search is compiled, because sacreBLEU's takes seconds for one paragraph.
"""

from functools import partial

from jazh.metrics.base import Metric, edit_statistics, error_rate, own_signature
from jazh.metrics.shifts import count_edits

TER = Metric(
    "ter",
    "TER",
    own_signature("norm:no|punct:yes|as:sacrebleu-2"),
    partial(edit_statistics, count_edits=count_edits),
    error_rate,
    higher_is_better=False,
)
