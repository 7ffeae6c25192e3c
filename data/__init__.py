"""Cards, rule sets and example sheets: data files only, read through `importlib.resources`."""
