"""From a user's choices to printed files: the one path of the commands and the Python API."""
