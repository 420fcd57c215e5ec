"""The English source as evidence: its clauses, what it says of "I", and its alignment."""
