"""Character sheets: one reader a format, and one place that settles what they find.

A reader is a function from a `Document` to the `Sheet`s in it, or to None if the document is not
of its kind. To add a format, write one and list it in `readers.READERS`.
"""
