"""`names`: the corpus analysis of Saunders and Olsen, its review sheets, tags, name swaps and reranking."""
