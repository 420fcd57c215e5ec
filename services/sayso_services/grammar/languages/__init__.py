"""One module and one data file a language, named by its code."""
