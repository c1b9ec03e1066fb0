"""Which expressions a text holds: many are proposed, and a learnt filter decides in context."""
