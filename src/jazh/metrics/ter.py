"""Translation edit rate (Snover et al. 2006), with sacreBLEU's values."""

import numpy as np

from jazh.metrics.base import Array, Metric, error_rate
from jazh.metrics.pairs import Pairs

# With fewer edit-distance cells than this, sacreBLEU is done before Numba has loaded.
FEW_CELLS = 5_000


def statistics(pairs: Pairs) -> Array:
    """Columns: edits, the reference's length."""
    if sum(len(output) * len(reference) for output, reference in pairs) < FEW_CELLS:
        from sacrebleu.metrics.lib_ter import translation_edit_rate

        return np.array(
            [translation_edit_rate(list(output), list(wanted)) for output, wanted in pairs], float
        )
    from jazh.metrics.shifts import count_edits

    return np.array([(count_edits(output, wanted), len(wanted)) for output, wanted in pairs], float)


TER = Metric("ter", "TER", "norm:no|punct:yes|as:sacrebleu-2", statistics, error_rate, higher_is_better=False)
