"""The mail inside an opaque S/MIME signature (RFC 5652). The signature itself is not checked."""

_SIGNED_DATA = bytes.fromhex("06092a864886f70d010702")
_DATA = bytes.fromhex("06092a864886f70d010701")
_OCTETS = 0x04
_CONSTRUCTED = 0x20
_MOST_PIECES = 100_000


def signed_content(der: bytes) -> bytes | None:
    """Nothing if it is not signed data: encrypted, say, or damaged."""
    at = der.find(_DATA, 0, 500)
    if _SIGNED_DATA not in der[:20] or at < 0:
        return None
    at += len(_DATA)
    pieces = []
    # The content is one string of octets or a run of them, inside wrappers that hold nothing else.
    for _ in range(_MOST_PIECES):
        if at + 2 > len(der):
            break
        tag, size = der[at : at + 2]
        at += 2
        if size & 0x80:
            width = size & 0x7F
            size, at = int.from_bytes(der[at : at + width]), at + width
        if tag == _OCTETS:
            pieces.append(der[at : at + size])
            at += size
        elif pieces or not tag & _CONSTRUCTED:
            return b"".join(pieces) or None
    return None
