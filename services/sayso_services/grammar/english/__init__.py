"""The English source: which stretch of it a sentence translates, and what its words give away."""
