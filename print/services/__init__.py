"""The files that print services and Tabletop Simulator take."""
