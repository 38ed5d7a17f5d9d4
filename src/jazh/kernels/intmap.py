"""A hash map from non-negative 64-bit keys to 64-bit values, as a (slots, 2) array with linear probing."""

import numpy as np

from jazh.kernels.compiled import inline, step

ABSENT = -1
KEY, VALUE = 0, 1


@inline
def mix(value: int) -> int:
    """Scramble 64 bits into a non-negative number (the finaliser of SplitMix64)."""
    bits = np.uint64(value) + np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64((bits ^ (bits >> np.uint64(31))) >> np.uint64(1))  # type: ignore[return-value]


@inline
def pack(high: int, low: int) -> int:
    """One key from two non-negative 32-bit numbers."""
    return (np.int64(high) << 32) | np.int64(low)  # type: ignore[return-value]


@step
def new_map(entries: int) -> np.ndarray:
    """Room for `entries` keys, at most two thirds full."""
    slots = 16
    while 2 * slots < 3 * entries + 3:
        slots *= 2
    return np.full((slots, 2), ABSENT, np.int64)


@inline
def home_slot(table: np.ndarray, key: int) -> int:
    """Where the search for `key` starts."""
    return (((key ^ (key >> 29)) * 0x5851F42D4C957F2D) >> 32) & (len(table) - 1)


@inline
def slot_of(table: np.ndarray, key: int) -> int:
    """The slot that holds `key`, or the empty one where it belongs."""
    slot = home_slot(table, key)
    while table[slot, KEY] != key and table[slot, KEY] != ABSENT:
        slot = (slot + 1) & (len(table) - 1)
    return slot


@inline
def get(table: np.ndarray, key: int) -> int:
    """The key's value, or ABSENT."""
    return table[slot_of(table, key), VALUE]


@inline
def set_default(table: np.ndarray, key: int, value: int) -> int:
    """Store `value` unless the key has one, and return the key's value."""
    slot = slot_of(table, key)
    if table[slot, KEY] == ABSENT:
        table[slot, KEY], table[slot, VALUE] = key, value
    return table[slot, VALUE]


@inline
def add(table: np.ndarray, key: int, amount: int) -> bool:
    """Add to the key's value, and tell whether the key is new."""
    slot = slot_of(table, key)
    new = table[slot, KEY] == ABSENT
    table[slot, KEY], table[slot, VALUE] = key, amount + (0 if new else table[slot, VALUE])
    return new


@step
def with_room(table: np.ndarray, entries: int) -> np.ndarray:
    """The same map, or a larger copy, that can hold `entries` keys."""
    if 2 * len(table) >= 3 * entries + 3:
        return table
    larger = new_map(entries)
    for slot in range(len(table)):
        if table[slot, KEY] != ABSENT:
            set_default(larger, table[slot, KEY], table[slot, VALUE])
    return larger
