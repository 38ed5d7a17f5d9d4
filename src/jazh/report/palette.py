"""The plots' colours. On the page each becomes the CSS variable of its name, which follows dark mode."""

COLOURS = {
    "preseg": "#d55e00",
    "unseg": "#0072b2",
    "katakana": "#009e73",
    "best": "#cc79a7",
    "other": "#757b85",
    "ink": "#1c2128",
    "rule": "#dfe2e6",
}
