"""What every HTTP client here has to read or say alike."""

import time
from email.utils import mktime_tz, parsedate_tz
from math import ceil

BAD_PROXY = (
    "A proxy in the environment cannot be used. ALL_PROXY, HTTP_PROXY and HTTPS_PROXY should "
    "start with http://, https://, socks5:// or socks5h://, and NO_PROXY should list hosts."
)


def seconds_to_wait(retry_after: str | None, date: str | None = None) -> float | None:
    """A Retry-After header, which is seconds or a date. `date` is the server's own clock."""
    value = (retry_after or "").strip()
    if value.replace(".", "", 1).isdecimal():
        return float(value[:9])
    if (then := _timestamp(value)) is None:
        return None
    return max(0.0, then - (_timestamp(date or "") or time.time()))


def try_again(seconds: float | None) -> str:
    if not seconds:
        return "Try again later."
    for size, unit in ((3600, "hours"), (60, "minutes")):
        if seconds >= 2 * size:
            return f"Try again in {ceil(seconds / size)} {unit}."
    return f"Try again in {ceil(seconds)} s."


def _timestamp(date: str) -> float | None:
    try:
        parts = parsedate_tz(date)
        return parts and mktime_tz(parts)
    except (ValueError, OverflowError):
        return None
