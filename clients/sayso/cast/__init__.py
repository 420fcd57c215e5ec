"""Who declared which gender, and whose declaration applies to each translation."""
