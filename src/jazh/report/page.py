"""The report as one HTML file that needs no network."""

import base64
import hashlib
import json
import re
from collections.abc import Mapping
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from jazh.report.contents import Contents
from jazh.report.latex import latex
from jazh.report.palette import COLOURS
from jazh.report.table import Table

ASSETS = Path(__file__).parent / "assets"
_TAG = re.compile(r"<[^>]*>")


def render(
    contents: Contents,
    browser: Mapping[str, str],
    plots: Mapping[str, str],
    costs: Table,
    about: Mapping[str, str],
) -> str:
    """`plots` holds each plot's SVG by its name."""
    environment = Environment(
        loader=FileSystemLoader(ASSETS),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(data_url=_data_url, themed=_themed, latex=latex)
    environment.globals.update(asset=lambda name: Markup((ASSETS / name).read_text("utf-8")), svgs=plots)
    return environment.get_template("page.html").render(
        **vars(contents), browser=browser, costs=costs, about=about
    )


def training_script(parts: Mapping[str, Mapping[str, str]]) -> tuple[str, str]:
    """A script, since a page on disk may load nothing else; and the name by which its own page knows it."""
    run = hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]
    comment = (
        "// Sentences of the training text, which report.html shows if it finds them. They are as private "
        "as the corpus."
    )
    return f"{comment}\nwindow.jazhTraining = {json.dumps({run: parts['training']})};\n", run


def _data_url(text: str, kind: str) -> str:
    return f"data:{kind};charset=utf-8;base64,{base64.b64encode(text.encode()).decode()}"


def _themed(svg: str) -> Markup:
    """A plot to set in the page: in the page's colours, and without the group ids that every plot repeats."""

    def restyle(tag: re.Match[str]) -> str:
        text = re.sub(r'^<g id="[^"]*"', "<g", tag[0])
        for name, colour in COLOURS.items():
            text = text.replace(colour, f"var(--{name})")
        return text

    return Markup(_TAG.sub(restyle, svg[svg.index("<svg") :]))
