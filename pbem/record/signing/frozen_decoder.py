"""FROZEN: how the bytes of a signed file become text.

A log holds move files as they were signed, and every replay decodes them again. A change here
could change the orders of a stored game, so this must not depend on a library's guess.
"""

import codecs


def decode_signed(data: bytes) -> str:
    """Read UTF-8 or UTF-16, with or without a byte-order mark, or else Windows' legacy charset."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if len(data) >= 4 and data[0] and data[2] and not data[1] and not data[3]:
        return data.decode("utf-16-le", "replace")
    if len(data) >= 4 and data[1] and data[3] and not data[0] and not data[2]:
        return data.decode("utf-16-be", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
