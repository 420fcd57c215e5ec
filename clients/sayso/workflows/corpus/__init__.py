"""`corpus`: index a corpus, and count the two forms of a word in it."""
