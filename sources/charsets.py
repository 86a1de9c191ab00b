"""Bytes to text, the way a browser reads them, and past a label that is plainly wrong."""

import codecs
import re
import unicodedata
from contextlib import suppress

import webencodings

from goalgraph.domain.decoding import unicode_encoding

PRESCAN_BYTES = 65_536
DETECTION_BYTES = 1_000_000

_COMMENT = re.compile(rb"<!--.{0,2000}?-->", re.DOTALL)
_DECLARATION = re.compile(
    rb"<(?:meta\s[^<>]{0,300}?charset|\?xml\s[^<>]{0,100}?encoding)\s{0,9}=[\s\"']{0,9}([\w:.-]+)",
    re.IGNORECASE,
)
_JIS_ESCAPE = re.compile(rb"\x1b\$[@B]")
# Browsers read these labels as their larger successors.
_SUPERSETS = {"gbk": "gb18030", "iso-2022-jp": "iso2022_jp_ext"}
_NOT_FOR_BYTES = ("replacement", "x-user-defined")
_DEFAULT_OF_OLD_SERVERS = "cp1252"
_AS_BROWSERS_DO = "goalgraph-as-browsers-do"
# Python reads these six signs by the JIS tables, and browsers by Microsoft's.
_JIS_SIGNS = str.maketrans("〜‖−¢£¬", "～∥－￠￡￢")


def decode(data: bytes, label: str | None = None, *, markup: bool = False) -> str:
    """`label` is the charset that came with the data. `markup` may also declare its own."""
    codec = _codec_of(data, label, markup)
    text = data.decode(codec, _AS_BROWSERS_DO)
    if codec == "euc_jp":
        text = text.translate(_JIS_SIGNS)
    if codec == "cp1258":  # it writes Vietnamese tones as separate marks
        text = unicodedata.normalize("NFC", text)
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _codec_of(data: bytes, label: str | None, markup: bool) -> str:
    if (by_mark := unicode_encoding(data)) != "utf-8":
        return by_mark
    if data.isascii() and _JIS_ESCAPE.search(data):
        return _SUPERSETS["iso-2022-jp"]
    given = _codec(label)
    if given and given.startswith("utf-16") and b"\0" in data:
        return given
    # Other encodings are next to never valid UTF-8, while a saved page often keeps a stale label.
    if _is_mostly_utf8(data):
        return "utf-8"
    own = _codec(_declared(data)) if markup else None
    for codec in (own, given) if given == _DEFAULT_OF_OLD_SERVERS else (given, own):
        if codec and not codec.startswith("utf") and _fits(data, codec):
            return codec
    return _detected(data)


def _codec(label: str | None) -> str | None:
    encoding = webencodings.lookup(label) if label else None
    if encoding is None or encoding.name in _NOT_FOR_BYTES:
        return None
    return _SUPERSETS.get(encoding.name, encoding.codec_info.name)


def _declared(data: bytes) -> str | None:
    declaration = _DECLARATION.search(_COMMENT.sub(b"", data[:PRESCAN_BYTES]))
    return declaration[1].decode() if declaration else None


def _is_mostly_utf8(data: bytes) -> bool:
    """A stray byte, or a file cut inside a character, does not make it another encoding."""
    sound = data.decode("utf-8", "ignore")
    lost = len(data) - len(sound.encode())
    return len(sound) - len(sound.encode("ascii", "ignore")) >= 2 * lost


def _fits(data: bytes, codec: str) -> bool:
    text = data.decode(codec, _AS_BROWSERS_DO)
    return text.count("\ufffd") <= 1 + (len(text) - len(text.encode("ascii", "ignore"))) // 50


def _detected(data: bytes) -> str:
    from chardetng_py import EncodingDetector  # the detector in Firefox

    start = max(0, len(data) - len(data.lstrip(bytes(range(128)))) - 100)
    detector = EncodingDetector()
    detector.feed(data[start : start + DETECTION_BYTES], last=False)
    guess: str = detector.guess(tld=None, allow_utf8=False)
    return _codec(guess) or codecs.lookup(guess).name


def _read_as_browsers_do(error: UnicodeError) -> tuple[str, int]:
    """Browsers know a few characters that Python's tables lack. Anything else is U+FFFD."""
    assert isinstance(error, UnicodeDecodeError)
    pair = error.object[error.start : error.start + 2]
    if error.encoding == "gb18030" and pair[0] == 0x80:
        return "€", error.start + 1
    if error.encoding == "euc_jp" and len(pair) == 2 and min(pair) > 0xA0:
        # Circled digits, units and the like, which stand at the same place in Shift_JIS.
        lead, trail = divmod((pair[0] - 0xA1) * 94 + pair[1] - 0xA1, 188)
        lead += 0x81 if lead < 0x1F else 0xC1
        trail += 0x40 if trail < 0x3F else 0x41
        with suppress(UnicodeError):
            return bytes((lead, trail)).decode("cp932"), error.start + 2
        return "\ufffd", error.start + 2
    return "\ufffd", error.end


codecs.register_error(_AS_BROWSERS_DO, _read_as_browsers_do)
