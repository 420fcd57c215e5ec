"""Gives the forms of a word in each gender, from dictionaries and tables of endings."""
