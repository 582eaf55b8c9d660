"""What people run: the command line, the pygame client and tournaments."""
