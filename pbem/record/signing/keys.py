"""Ed25519 keys in OpenSSH's formats. A public key is its one-line text, without a comment."""

import base64
import hashlib
import os
import re
from collections.abc import Callable
from pathlib import Path

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from pbem import files
from pbem.errors import Problem
from pbem.record.signing.keykinds import OPENSSH_PRIVATE, PUTTY_PRIVATE, kind_of
from pbem.text import decode, one_line, tidy, visible

PrivateKey = Ed25519PrivateKey

_MAKE_ONE = "make one with 'pbem keygen' or 'ssh-keygen -t ed25519'"
_BLOB = re.compile(
    " ?".join("AAAAC3NzaC1lZDI1NTE5AAAAI") + r" ?[A-P](?: ?[A-Za-z0-9+/]){42}(?![\w+/@])"
)
"""An Ed25519 public key in base64. It ends with a word, so a comment cannot fill up a short one."""


def public_key(key: PrivateKey) -> str:
    openssh = serialization.Encoding.OpenSSH, serialization.PublicFormat.OpenSSH
    return key.public_key().public_bytes(*openssh).decode()


def parse_public_key(text: str) -> str:
    """Read a key in OpenSSH's form or PuTTY's (RFC 4716), even if an editor has wrapped it."""
    text = visible(text)
    kind = kind_of(text)
    if "private" in kind:
        wanted = (
            "what PuTTYgen's 'Save public key' writes" if kind == PUTTY_PRIVATE else "the .pub file"
        )
        raise Problem(f"that is a private key, which must stay secret ({kind}); give {wanted}")
    blobs = {blob.replace(" ", "") for blob in _BLOB.findall(text)}
    if len(blobs) > 1:
        raise Problem(f"that is {len(blobs)} different public keys; give just one")
    if blobs:
        return f"ssh-ed25519 {blobs.pop()}"
    if kind == "an Ed25519 public key":
        raise Problem("that public key is damaged or cut short")
    what = f"{kind}, not" if kind else "not"
    raise Problem(
        f"that is {what} an Ed25519 public key for SSH ('ssh-ed25519 AAAA...'); {_MAKE_ONE}"
    )


def read_public_key(path: Path) -> str:
    text = decode(files.read(path, "a key"))
    try:
        return parse_public_key(text)
    except Problem as problem:
        raise Problem(f"{path}: {problem}") from None


def fingerprint(key: str) -> str:
    """As `ssh-keygen -l` prints it."""
    digest = hashlib.sha256(base64.b64decode(key.split()[1])).digest()
    return "SHA256:" + base64.b64encode(digest).decode().rstrip("=")


def parse_fingerprint(text: str) -> str:
    found = re.fullmatch(r"(?i:SHA256:)?([A-Za-z0-9+/]{43})", visible(text).strip("'\".= "))
    if not found:
        raise Problem(
            f"'{one_line(text, 80)}' is not a fingerprint, which is SHA256: and 43 characters, as "
            "at the foot of each report"
        )
    return f"SHA256:{found[1]}"


def named_key(text: str) -> str:
    """The fingerprint that a flag means: one as it is, or that of a public key or its file."""
    if text.endswith(".pub") or os.access(text, os.F_OK):
        return fingerprint(read_public_key(Path(text)))
    return fingerprint(parse_public_key(text)) if "ssh-" in text else parse_fingerprint(text)


def write_new_key(path: Path, passphrase: str = "") -> PrivateKey:
    """Make a key at `path`, with its public half beside it. An old key is never overwritten."""
    public = path.with_name(path.name + ".pub")
    for file in (path, public):
        if file.exists():
            raise Problem(f"{file} already exists, and a key is never overwritten")
    key = PrivateKey.generate()
    protection = (
        serialization.BestAvailableEncryption(passphrase.encode())
        if passphrase
        else serialization.NoEncryption()
    )
    data = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.OpenSSH, protection
    )
    files.write(path, data, private=True)
    files.write(public, f"{public_key(key)} pbem\n".encode())
    return key


def read_private_key(path: Path, ask: Callable[[], str] | None = None) -> PrivateKey:
    """`ask` is called for the passphrase, if the key has one."""
    text = tidy(decode(files.read(path, "a key")))
    kind = kind_of(text)
    if kind == PUTTY_PRIVATE:
        raise Problem(f"{path} is {kind}; in PuTTYgen, use Conversions > Export OpenSSH key")
    if kind == "an Ed25519 public key":
        raise Problem(f"{path} is a public key; signing needs the private one, without '.pub'")
    if kind not in ("", "a private key", OPENSSH_PRIVATE):
        raise Problem(f"{path} is {kind}, not an Ed25519 key in OpenSSH's format; {_MAKE_ONE}")
    data = text.encode()
    passphrase = None
    while True:
        try:
            key = serialization.load_ssh_private_key(data, passphrase)
            break
        except (TypeError, ValueError, UnsupportedAlgorithm) as error:
            if passphrase is not None:
                raise Problem(f"that is not the passphrase of {path}") from None
            if "password" not in str(error):
                raise Problem(f"{path} is not an OpenSSH private key; {_MAKE_ONE}") from None
            if ask is None:
                raise Problem(f"{path} has a passphrase, and nobody to ask for it") from None
            passphrase = ask().encode()
    if not isinstance(key, PrivateKey):
        raise Problem(f"{path} is not an Ed25519 key; {_MAKE_ONE}")
    return key
