"""Using abilities: targets and areas, then concentration, hiding, speech and summons."""
