"""The first paper over a whole benchmark: one record a term, and tables that are pure functions of those."""
