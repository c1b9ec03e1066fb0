"""What is stored on disk, and the object that the front ends talk to."""
