"""Results as pages and spreadsheets."""
