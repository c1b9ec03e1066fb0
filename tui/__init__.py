"""The front ends: the app and the commands. They compute nothing."""
