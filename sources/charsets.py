"""Bytes to text, in whatever encoding they were saved or sent."""

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-32")
_NO_CHARSETS = ("replacement", "x-user-defined")
# Each is rare, or part of a Windows code page, and would win a tie with Windows-1252 over a €.
_NEVER_GUESSED = tuple(f"iso8859-{part}" for part in (1, 3, 4, 9, 10, 14, 16))


def decode(data: bytes, label: str | None = None) -> str:
    """`label` is the charset that came with the data. Only Unicode's own signs overrule it."""
    import webencodings
    from chardet import EncodingEra, detect

    named = webencodings.lookup(label or "")
    given = named.codec_info.name if named and named.name not in _NO_CHARSETS else None
    found = detect(
        data,
        encoding_era=EncodingEra.ALL if given else EncodingEra.MODERN_WEB | EncodingEra.LEGACY_ISO,
        include_encodings=(*_UNICODE, given) if given else None,
        exclude_encodings=None if given else _NEVER_GUESSED,
        no_match_encoding=given or "utf-8",
        max_bytes=len(data) + 1,
        prefer_superset=True,
        compat_names=False,
    )
    text = data.decode(found["encoding"] or given or "utf-8", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")
