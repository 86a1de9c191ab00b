"""What people hand us to read."""
