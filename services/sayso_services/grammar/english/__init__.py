"""The English source as evidence: its clauses, what it says of "I", and how it lines up with the translation."""
