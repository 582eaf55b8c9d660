"""The parts that every screen is made of: colours, text, art and widgets."""
