"""Card faces, page layout and output."""
