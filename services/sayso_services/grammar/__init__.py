"""Finds the words that gender a person, and writes their other forms.

A check has four steps. `dictionaries` say which words can vary, and `tagger` says whom each describes.
`decision` changes, doubts or leaves it, and the language's own module in `languages` inflects its group.
`romance`, `german` and `slavic` hold what a family shares: its phrases, and the rules that still find words.
"""
