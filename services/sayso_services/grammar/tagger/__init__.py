"""A small trained model that says whom each word of a translation describes. docs/tagger.md is its card."""
