"""Finds names in parallel text, and the gendered words near them. The grammar service serves it as `Mine`."""
