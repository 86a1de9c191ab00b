"""Bytes to text, the way a browser reads them."""


def decode(data: bytes, label: str | None = None) -> str:
    """`label` is the charset that came with the data."""
    from w3lib.encoding import html_to_unicode

    _, text = html_to_unicode(label and f"text/html; charset={label}", data)
    return text.replace("\r\n", "\n").replace("\r", "\n")
