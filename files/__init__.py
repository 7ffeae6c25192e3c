"""Files as people save them: reading, checking, naming and writing without loss."""
