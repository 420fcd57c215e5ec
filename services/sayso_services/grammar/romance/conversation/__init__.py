"""Finds what agrees with "you" and "we".

The Romance rules are written for "I". To find "you", they run a second time on the sentence as its listener
hears it: with the first and second persons exchanged in the word tables and in the English. In this package,
`Person.SPEAKER` therefore stands for the addressee. The modules here add what only "you" and "we" have.
"""
