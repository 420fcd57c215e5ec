"""What calls to other people's HTTP services share."""

from __future__ import annotations

from urllib.parse import urlsplit

from sayso.errors import InputError


def validate_url(url: str) -> str:
    """The URL, without a slash at its end."""
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable():
            return url.rstrip("/")
    except ValueError:
        pass
    raise InputError("the URL must start with http:// or https://, and then name a host")


def validate_origin(origin: str) -> str:
    """A site as browsers write it in `Origin`, or "*"."""
    if origin == "*":
        return origin
    parts = urlsplit(validate_url(origin.strip().lower()))
    if parts.path or parts.query or parts.username:
        raise InputError(
            f"an origin has no path; give it as {parts.scheme}://{parts.netloc.rpartition('@')[2]}"
        )
    return f"{parts.scheme}://{parts.netloc.removesuffix(':80' if parts.scheme == 'http' else ':443')}"
