"""Anymalign's three output formats."""

from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import BinaryIO

import polars as pl
from lxml import etree

from jazh.align.anymalign.table import AnymalignTable
from jazh.align.entries import Entries
from jazh.columns import append_columns, short
from jazh.errors import JazhError
from jazh.text.sentences import Sentences, as_column, spelling
from jazh.writing import atomic


def save_table(path: Path, table: AnymalignTable) -> None:
    """In the plain format."""
    with atomic(path) as scratch, scratch.open("wb") as stream:
        write_table(stream, table, "plain", [])


def write_table(stream: BinaryIO, table: AnymalignTable, form: str, languages: list[str]) -> None:
    words = spelling(table.vocabulary)
    blocks = (_plain_fields(block, words) for block in table.by_count())
    if form == "tmx":
        _write_tmx(stream, blocks, languages)
        return
    for fields in blocks:
        append_columns(stream, _moses_line(fields) if form == "moses" else fields, "\t")


def _plain_fields(block: Entries, words: Sentences) -> pl.DataFrame:
    def both(first: int, second: int) -> pl.Expr:
        numbers = (pl.lit(pl.Series(block.scores[:, column], nan_to_null=True)) for column in (first, second))
        return pl.concat_str(map(short, numbers), separator=" ").fill_null("-")

    return pl.select(
        source=as_column(words, block.source),
        target=as_column(words, block.target),
        weights=both(1, 3),
        probabilities=both(2, 0),
        count=pl.Series(block.counts[:, 2]),
    )


def _moses_line(fields: pl.DataFrame) -> pl.DataFrame:
    """The original's columns: lexical weights, probabilities, and e as a phrase penalty."""
    source, target, weights, probabilities = map(pl.col, fields.columns[:4])
    scores = pl.concat_str(
        weights.replace("-", None), probabilities, pl.lit("2.718"), separator=" ", ignore_nulls=True
    )
    return fields.select(pl.concat_str(source, target, scores, separator=" ||| "))


def _write_tmx(stream: BinaryIO, blocks: Iterable[pl.DataFrame], languages: list[str]) -> None:
    header = {"creationtool": "jazh", "creationtoolversion": version("jazh"), "datatype": "plaintext"}
    header |= {"segtype": "phrase", "adminlang": "en", "srclang": languages[0], "o-tmf": "none"}
    with etree.xmlfile(stream, encoding="utf-8") as xml:
        xml.write_declaration()
        with xml.element("tmx", version="1.4"):
            xml.write(etree.Element("header", header), pretty_print=True)
            with xml.element("body"):
                for source, target, *numbers in (row for block in blocks for row in block.iter_rows()):
                    unit = etree.Element("tu")
                    for name, value in zip(("lexWeights", "probas", "freq"), numbers, strict=True):
                        etree.SubElement(unit, "prop", type=name).text = str(value)
                    for language, phrase in zip(languages, (source, target), strict=True):
                        try:
                            etree.SubElement(
                                etree.SubElement(
                                    unit, "tuv", {"{http://www.w3.org/XML/1998/namespace}lang": language}
                                ),
                                "seg",
                            ).text = phrase
                        except ValueError as error:
                            raise JazhError(
                                f"XML cannot hold the control character in {phrase!r}."
                            ) from error
                    xml.write(unit, pretty_print=True)
