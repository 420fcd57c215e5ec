"""A benchmark that needs no data: first-person sentences in synthetic voices, run as a study."""
