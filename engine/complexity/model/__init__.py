"""A fitted model: how it is applied, with numpy alone, and how it is stored."""
