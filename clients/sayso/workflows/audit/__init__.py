"""`audit`: translate a recording, and explain why the model chose each gender."""
