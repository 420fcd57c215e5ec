"""`check`: find and correct gendered words in translations, files and live captions."""
