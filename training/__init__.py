"""Labels lines, and trains the tagger that ships in the package. docs/tagger.md describes the steps."""
