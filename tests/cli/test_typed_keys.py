"""Keys in the forms that people have them in."""

from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
)

from pbem.record.signing.keys import fingerprint, parse_public_key
from tests.support.club import failure

PUTTY = (Path(__file__).parents[1] / "inputs" / "putty-public-key.pub").read_text()
KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIJsFcPZJ1GPPwtp0Q/PR7fdS654/X2uQfVADP9aYJVCH"
RSA = rsa.generate_private_key(65537, 1024)
ECDSA = ec.generate_private_key(ec.SECP256R1())
ED25519 = ed25519.Ed25519PrivateKey.generate()


def public(key, encoding=Encoding.OpenSSH, form=PublicFormat.OpenSSH):
    return key.public_key().public_bytes(encoding, form).decode()


def private(key, form):
    return key.private_bytes(Encoding.PEM, form, NoEncryption()).decode()


def test_a_public_key_is_read_in_any_wrapping(club):
    assert (
        fingerprint(KEY)
        in club("player", "add", "cy@club.test", "--key", club.file(PUTTY)).stdout
        + club("player", "list").stdout
    )
    for text in (
        PUTTY,
        PUTTY.replace("\n", "\r"),
        PUTTY.replace('"eddsa', '"not ssh-rsa, but \\\neddsa'),
        f"# my laptop\n\ufeff{KEY.replace(' ', chr(0xA0))} me@home\n",
    ):
        assert parse_public_key(text) == KEY


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (public(RSA), "an RSA public key"),
        (public(ECDSA), "an ECDSA public key"),
        (f"---- BEGIN SSH2 PUBLIC KEY ----\n{public(RSA)[8:]}\n", "an RSA public key"),
        (public(ED25519, Encoding.PEM, PublicFormat.SubjectPublicKeyInfo), "public key in PEM"),
        (private(RSA, PrivateFormat.OpenSSH), "an RSA private key"),
        (private(ECDSA, PrivateFormat.PKCS8), "an ECDSA private key in PEM"),
        (private(RSA, PrivateFormat.TraditionalOpenSSL), "an RSA private key in PEM"),
        ("sk-ssh-ed25519@openssh.com AAAAGnNrLXNzaC1lZDI1NTE5QG9wZW5zc2guY29t", "security key"),
        ("-----BEGIN PGP PUBLIC KEY BLOCK-----\n\nmDMEZ", "a PGP public key"),
        ("-----BEGIN PGP PRIVATE KEY BLOCK-----\n\nlFgEZ", "a PGP private key"),
        (f"PuTTY-User-Key-File-3: ssh-ed25519\nPublic-Lines: 2\n{KEY[12:]}", "PuTTY private key"),
    ],
    ids=lambda value: value if len(value) < 40 else "key",
)
def test_a_key_that_we_cannot_use_is_named(club, text, kind):
    path = club.file(text)
    assert kind in club.failure("player", "add", "cy@club.test", "--key", path)
    assert kind in failure("sign", club.file("games"), "--referee", "x", "--key", path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{KEY[:-3]} laptop", "cut short"),
        (PUTTY.replace("JVCH", "J"), "cut short"),
        (f"{KEY}\n{public(ED25519)}", "2 different public keys"),
    ],
    ids=["openssh", "putty", "two"],
)
def test_a_doubtful_public_key_is_refused(club, text, cause):
    assert cause in club.failure("player", "add", "cy@club.test", "--key", club.file(text))
