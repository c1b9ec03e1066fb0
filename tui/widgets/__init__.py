"""What two or more tabs share."""
