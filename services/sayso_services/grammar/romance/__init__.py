"""What the Romance languages share: their clauses, noun phrases and constructions."""
