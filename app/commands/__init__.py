"""One file a command; `cli` imports each only when it is run."""
