"""A table's cast, house rules, approvals and homebrew, kept together."""
