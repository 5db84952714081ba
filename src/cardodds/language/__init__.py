"""The question language: text to syntax, and syntax to a typed tree."""
