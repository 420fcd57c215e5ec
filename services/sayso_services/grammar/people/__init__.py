"""Third persons: who is mentioned, what agrees with each, and whether the source gives their gender."""
