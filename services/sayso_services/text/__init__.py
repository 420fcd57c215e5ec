"""Language profiles, word tables and frequencies, and the wrong-language test. Services share them."""
