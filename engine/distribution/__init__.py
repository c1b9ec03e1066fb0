"""Where and when expressions are used: rates, trends, keyness, and shifts of meaning."""
