"""What a model is told of words and phrases. None of it comes from labels."""
