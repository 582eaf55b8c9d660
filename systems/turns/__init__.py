"""Turn order (ORD), what a turn holds (ACT), and the options at each decision."""
