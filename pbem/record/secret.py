"""Everything that follows from a game's one secret, and the commitments that bind it."""

import base64
import hashlib
import hmac
import json
from dataclasses import dataclass

from engine.core.chance import Value

_canonical = json.JSONEncoder(
    sort_keys=True, separators=(",", ":"), allow_nan=False, check_circular=False
).encode


def digest(*values: Value) -> str:
    """SHA-256 of the values as a JSON list, with sorted keys and no spaces."""
    return hashlib.sha256(_canonical(values).encode()).hexdigest()


def _derive(key: bytes, *labels: Value) -> bytes:
    return hmac.digest(key, _canonical(labels).encode(), "sha256")


@dataclass(frozen=True, slots=True, repr=False)
class Secret:
    key: bytes

    @property
    def commitment(self) -> str:
        return digest("secret", self.key.hex())

    def dice_key(self, index: int) -> str:
        return _derive(self.key, "dice", index).hex()

    def shuffle_key(self, first_handle: int) -> str:
        return _derive(self.key, "shuffle", first_handle).hex()

    def handle_salt(self, handle: int) -> str:
        return _derive(self.key, "handle", handle).hex()

    def file_salt(self, entry: int) -> str:
        return _derive(self.key, "file", entry).hex()

    def prompt_code(self, seat: str, entry: int) -> str:
        """80 bits, in letters and digits that survive a subject line."""
        return base64.b32encode(_derive(self.key, "prompt", seat, entry)[:10]).decode().lower()

    def bot_seed(self, entry: int) -> bytes:
        return _derive(self.key, "bot", entry)


def dice_commitment(dice_key: str) -> str:
    return digest("dice", dice_key)


class Stream:
    """Unbiased numbers from a key, the players' nonces and a counter, and from nothing else."""

    def __init__(self, key: str, nonces: list[str]) -> None:
        self._key = bytes.fromhex(key)
        self._nonces = nonces
        self._counter = 0

    def below(self, bound: int) -> int:
        fair = 2**32 - 2**32 % bound
        while True:
            number = int.from_bytes(_derive(self._key, self._nonces, self._counter)[:4])
            self._counter += 1
            if number < fair:
                return number % bound
