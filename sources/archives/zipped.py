"""Tells which format a ZIP file is, by its parts. Each reader is imported at need."""

from goalgraph.domain.errors import SourceError
from goalgraph.sources.archives.package import Package, damage_reported
from goalgraph.sources.archives.saved_pages import singlefile_page
from goalgraph.sources.document import Content, Document


def read_zip(content: Content) -> Document | Content:
    """A document, or the web page that was packed in it."""
    with damage_reported(content):
        package = Package(content)
        folders = {name.partition("/")[0] for name in package.names}
        is_office = "[Content_Types].xml" in folders
        if is_office and "word" in folders:
            from goalgraph.sources.archives.word import read_word as read
        elif is_office and "xl" in folders:
            from goalgraph.sources.archives.workbook import read_workbook as read
        elif is_office and "ppt" in folders:
            from goalgraph.sources.archives.slides import read_slides as read
        elif "content.xml" in folders:
            from goalgraph.sources.archives.open_document import read_open_document as read
        elif "META-INF/container.xml" in package.names:
            from goalgraph.sources.archives.epub import read_epub as read
        elif page := singlefile_page(package, content):
            return page
        else:
            raise SourceError(
                f"{content.name} is a ZIP file, but no document or saved page. Unpack it and read "
                "the folder, or export it as PDF from the program that made it."
            )
        return read(package).document(content)
