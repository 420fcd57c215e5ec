"""`study`: the analyses of Conti et al. over a benchmark. Each table is computed from stored records."""
