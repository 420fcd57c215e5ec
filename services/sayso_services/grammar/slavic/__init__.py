"""The rules that Polish and Russian share. Each language brings a dictionary and its word lists."""
