"""What a text is, when it is not the kind of key that was asked for."""

import base64
import re

_ALGORITHMS = {
    "ssh-ed25519-cert": "an SSH certificate for a",
    "sk-ssh-ed25519@openssh.com": "a hardware security key's (ed25519-sk)",
    "sk-ecdsa-sha2-nistp256@openssh.com": "a hardware security key's (ecdsa-sk)",
    "ssh-rsa": "an RSA",
    "ssh-dss": "a DSA",
    "ecdsa-sha2-nistp": "an ECDSA",
    "ssh-ed448": "an Ed448",
    "ssh-ed25519": "an Ed25519",
}
_ARMOURS = {
    "PGP PUBLIC KEY BLOCK": "a PGP public key",
    "PGP PRIVATE KEY BLOCK": "a PGP private key",
    "RSA PUBLIC KEY": "an RSA public key in PEM format",
    "RSA PRIVATE KEY": "an RSA private key in PEM format",
    "DSA PRIVATE KEY": "a DSA private key in PEM format",
    "EC PRIVATE KEY": "an ECDSA private key in PEM format",
    "ENCRYPTED PRIVATE KEY": "an encrypted private key in PEM format",
    "SSH2 ENCRYPTED PRIVATE KEY": "a private key in ssh.com's format",
    "CERTIFICATE": "an X.509 certificate in PEM format",
    "SSH SIGNATURE": "a signature",
}
_PEM_ALGORITHMS = {
    bytes.fromhex("06092a864886f70d010101"): "an RSA",
    bytes.fromhex("06072a8648ce3d0201"): "an ECDSA",
    bytes.fromhex("06072a8648ce380401"): "a DSA",
    bytes.fromhex("06032b6570"): "an Ed25519",
}
"""By the identifier near the start of the key's data."""

PUTTY_PRIVATE = "a PuTTY private key (.ppk)"
OPENSSH_PRIVATE = "an Ed25519 private key"


def kind_of(text: str) -> str:
    """Such as 'an RSA public key', or nothing if the text is no key that we know."""
    if "PuTTY-User-Key-File" in text:
        return PUTTY_PRIVATE
    text = " ".join(text.split())
    for label, kind in _ARMOURS.items():
        if f"BEGIN {label}" in text:
            return kind
    if pem := re.search(r"BEGIN (OPENSSH )?(PUBLIC|PRIVATE) KEY\W*(.*)", text):
        data, half = _start_of(pem[3]), pem[2].lower()
        if pem[1]:
            return f"{_ssh_algorithm(data.decode('latin-1')) or 'a'} {half} key"
        algorithm = next((name for mark, name in _PEM_ALGORITHMS.items() if mark in data), "a")
        return f"{algorithm} {half} key in PEM format"
    if "PRIVATE KEY" in text:
        return "a private key"
    blob = re.search(r"\bAAAA.*", text)
    algorithm = _ssh_algorithm(_start_of(blob[0]).decode("latin-1") if blob else "")
    algorithm = algorithm or _ssh_algorithm(text)
    return algorithm and f"{algorithm} public key"


def _ssh_algorithm(text: str) -> str:
    return next((name for mark, name in _ALGORITHMS.items() if mark in text), "")


def _start_of(encoded: str) -> bytes:
    """As much base64 as it takes to reach the algorithm's name, which is never encrypted."""
    start = re.sub(r"[^A-Za-z0-9+/]", "", encoded[:200])
    return base64.b64decode(start[: len(start) // 4 * 4])
