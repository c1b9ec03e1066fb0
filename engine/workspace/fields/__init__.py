"""Where and when: a workspace's subcorpora, and its counts within them."""
