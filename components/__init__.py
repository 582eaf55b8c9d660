"""What things are: frozen component records and content definitions. No logic, no I/O."""
