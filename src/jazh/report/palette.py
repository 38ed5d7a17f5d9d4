"""The plots' colours. On the page each becomes the CSS variable of its name, which follows dark mode."""

ARM_STYLES = 6
COLOURS = {
    "arm0": "#d55e00",
    "arm1": "#0072b2",
    "arm2": "#009e73",
    "arm3": "#b98200",
    "arm4": "#3a9fd8",
    "arm5": "#7b5cc4",
    "declared": "#cc79a7",
    "other": "#757b85",
    "ink": "#1c2128",
    "rule": "#dfe2e6",
}
MARKERS = dict(zip(COLOURS, "so^vP*DX", strict=False))
