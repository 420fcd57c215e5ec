"""The method of "Gender, names and other mysteries": names in parallel text, and the genders near them."""
