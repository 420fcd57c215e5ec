"""Lets a person decide on each change and each doubt: a sheet, a page or a diff."""
