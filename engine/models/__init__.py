"""How any fitted model is stored and run. Running one takes numpy alone."""
