"""Reads PPTX: each slide's title, text, tables and speaker's notes."""

from collections.abc import Iterable, Iterator
from typing import Any

from pptx import Presentation
from pptx.exc import PythonPptxError
from pptx.shapes.group import GroupShape
from pptx.shapes.picture import Picture

from goalgraph.domain.text import one_line
from goalgraph.sources.archives.extract import Extract
from goalgraph.sources.archives.package import Package, packed
from goalgraph.sources.sheets import markdown_table


def read_slides(package: Package) -> Extract:
    extract = Extract()
    try:
        slides = Presentation(packed(package.text_parts())).slides
    except PythonPptxError as error:
        raise ValueError(error) from error
    for slide in slides:
        if slide.element.get("show") in ("0", "false"):
            extract.unread["hidden slide"] += 1
            continue
        title = slide.shapes.title
        if title is not None and title.text.strip():
            extract.blocks.append(f"## {one_line(title.text)}")
        for shape in _in_reading_order(slide.shapes):
            if shape != title:
                _add(shape, extract)
        if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame) is not None:
            extract.blocks += [one_line(paragraph.text) for paragraph in notes.paragraphs]
    return extract


def _in_reading_order(shapes: Iterable[Any]) -> Iterator[Any]:
    # The author's order keeps a heading with the box under it, which sorting by place would not.
    for shape in shapes:
        yield from _in_reading_order(shape.shapes) if isinstance(shape, GroupShape) else [shape]


def _add(shape: Any, extract: Extract) -> None:
    if shape.has_text_frame:
        extract.blocks += [one_line(paragraph.text) for paragraph in shape.text_frame.paragraphs]
    elif getattr(shape, "has_table", False):
        extract.blocks.append(markdown_table(_cells(shape.table)))
    elif isinstance(shape, Picture):
        extract.unread["picture"] += 1
    elif hasattr(shape, "has_chart"):
        extract.unread["chart" if shape.has_chart else "diagram"] += 1


def _cells(table: Any) -> list[list[str]]:
    """A merged cell's text stands in each place that it covers."""
    rows: list[list[str]] = []
    for row in table.rows:
        texts: list[str] = []
        for cell in row.cells:
            if not cell.is_spanned:
                texts.append(cell.text)
            else:
                texts.append(texts[-1] if cell._tc.hMerge else rows[-1][len(texts)])
        rows.append(texts)
    return rows
