"""Chat fencing."""
