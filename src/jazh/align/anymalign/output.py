"""Anymalign's three output formats."""

from importlib.metadata import version
from typing import BinaryIO

import polars as pl
from lxml import etree

from jazh.align.anymalign.table import plain_columns
from jazh.columns import append_columns
from jazh.corpus.formats.markup import XML_LANG
from jazh.errors import JazhError


def write_table(stream: BinaryIO, table: pl.DataFrame, form: str, languages: list[str]) -> None:
    fields = plain_columns(table)
    if form == "tmx":
        _write_tmx(stream, fields, languages)
        return
    if form == "moses":  # the original's columns: lexical weights, probabilities, and e as a phrase penalty
        source, target, weights, probabilities = map(pl.col, fields.columns[:4])
        scores = pl.concat_str(
            weights.replace("-", None), probabilities, pl.lit("2.718"), separator=" ", ignore_nulls=True
        )
        fields = fields.select(pl.concat_str(source, target, scores, separator=" ||| "))
    append_columns(stream, fields, "\t")


def _write_tmx(stream: BinaryIO, fields: pl.DataFrame, languages: list[str]) -> None:
    header = {"creationtool": "jazh", "creationtoolversion": version("jazh"), "datatype": "plaintext"}
    header |= {"segtype": "phrase", "adminlang": "en", "srclang": languages[0], "o-tmf": "none"}
    with etree.xmlfile(stream, encoding="utf-8") as xml:
        xml.write_declaration()
        with xml.element("tmx", version="1.4"):
            xml.write(etree.Element("header", header), pretty_print=True)
            with xml.element("body"):
                for source, target, *numbers in fields.iter_rows():
                    unit = etree.Element("tu")
                    for name, value in zip(("lexWeights", "probas", "freq"), numbers, strict=True):
                        etree.SubElement(unit, "prop", type=name).text = str(value)
                    for language, phrase in zip(languages, (source, target), strict=True):
                        try:
                            etree.SubElement(
                                etree.SubElement(unit, "tuv", {XML_LANG: language}), "seg"
                            ).text = phrase
                        except ValueError as error:
                            raise JazhError(
                                f"XML cannot hold the control character in {phrase!r}."
                            ) from error
                    xml.write(unit, pretty_print=True)
