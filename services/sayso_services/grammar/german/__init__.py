"""The rules of German: its clauses, declension and constructions."""
