"""The `steady` bot: a sensible person's rules of thumb, all priced in points of Endurance."""
