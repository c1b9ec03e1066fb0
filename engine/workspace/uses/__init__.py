"""A workspace's uses: their labels, and their sorting into literal and idiomatic."""
