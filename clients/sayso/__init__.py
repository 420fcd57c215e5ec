"""Find, explain and correct the gender that speech translation gives a speaker."""
