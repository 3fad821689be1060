import shutil
import subprocess

import pytest

from pbem.errors import Problem
from pbem.record.signing import sshsig
from pbem.record.signing.keys import (
    fingerprint,
    public_key,
    read_private_key,
    read_public_key,
    write_new_key,
)
from pbem.record.signing.sshsig import Signature, signed_by
from tests.support.games import key_of

needs_ssh = pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="ssh-keygen is not installed")


def ssh_keygen(*words):
    return subprocess.run(["ssh-keygen", *words], check=True, capture_output=True, text=True).stdout


@needs_ssh
def test_our_signature_and_fingerprint_are_ssh_keygens_byte_for_byte(tmp_path):
    key, orders = write_new_key(tmp_path / "key"), tmp_path / "orders.txt"
    orders.write_bytes(b"end\n")
    ssh_keygen("-Y", "sign", "-n", "pbem", "-f", tmp_path / "key", orders)
    theirs = (tmp_path / "orders.txt.sig").read_text()
    assert Signature.make(key, sshsig.MOVES, b"end\n").armour() == theirs
    assert fingerprint(public_key(key)) in ssh_keygen("-lf", tmp_path / "key.pub")


@needs_ssh
def test_a_stock_key_with_a_passphrase_opens_with_that_passphrase_only(tmp_path):
    ssh_keygen("-t", "ed25519", "-a", "1", "-N", "sesame", "-f", tmp_path / "key")
    key = read_private_key(tmp_path / "key", lambda: "sesame")
    assert public_key(key) == read_public_key(tmp_path / "key.pub")
    with pytest.raises(Problem, match="not the passphrase"):
        read_private_key(tmp_path / "key", lambda: "barley")


@needs_ssh
def test_another_kind_of_key_is_refused_by_name(tmp_path):
    ssh_keygen("-t", "ecdsa", "-N", "", "-f", tmp_path / "key")
    with pytest.raises(Problem, match="not an Ed25519 key"):
        read_private_key(tmp_path / "key")
    with pytest.raises(Problem, match="not an Ed25519 public key"):
        read_public_key(tmp_path / "key.pub")


def test_a_signature_holds_for_one_key_one_purpose_and_one_text():
    ann, ben = public_key(key_of("ann")), public_key(key_of("ben"))
    signature = Signature.make(key_of("ann"), sshsig.MOVES, b"end").encode()
    assert signed_by(ann, sshsig.MOVES, b"end", signature)
    assert not signed_by(ben, sshsig.MOVES, b"end", signature)
    assert not signed_by(None, sshsig.MOVES, b"end", signature)
    assert not signed_by(ann, sshsig.HEADS, b"end", signature)
    assert not signed_by(ann, sshsig.MOVES, b"end\n", signature)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_keys_read_the_same_after_a_windows_editor(tmp_path, encoding):
    key = write_new_key(tmp_path / "key")
    for path in (tmp_path / "key", tmp_path / "key.pub"):
        path.write_bytes(path.read_text().replace("\n", " \r\n").encode(encoding))
    assert public_key(read_private_key(tmp_path / "key")) == public_key(key)
    assert read_public_key(tmp_path / "key.pub") == public_key(key)
