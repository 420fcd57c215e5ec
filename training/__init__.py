"""Labels lines, and trains the tagger that ships in the package. README.md describes the steps."""
