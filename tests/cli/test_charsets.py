"""Short texts, which give a guess at their charset little to go on."""

import pytest

from pbem.record.signing.frozen_decoder import decode_signed
from pbem.text import decode


@pytest.mark.parametrize("read", [decode, decode_signed])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("text", ["Zoë pays £5\n", "pässwörd\n", "M1 move 3,4\r\nend\r\n", ""])
def test_a_short_text_reads_the_same_however_it_was_saved(text, encoding, read):
    assert read(text.encode(encoding)) == text
